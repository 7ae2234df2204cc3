package dev.tenon.component;

import dev.tenon.data.TenonException;
import java.util.function.Supplier;

/** A setting's value cannot be used. The problem is reported at that setting's line. */
public final class SettingException extends TenonException {
    private static final long serialVersionUID = 1;

    private final String attribute;

    public SettingException(Attribute attribute, String message) {
        super(attribute.name() + ": " + message);
        this.attribute = attribute.name();
    }

    /** Reports an existing fault at this attribute. */
    public SettingException(Attribute attribute, TenonException fault) {
        this(attribute, fault.getMessage());
        initCause(fault);
    }

    /** Does the work, and reports any fault in it at this attribute. */
    public static <T> T about(Attribute attribute, Supplier<T> work) {
        try {
            return work.get();
        } catch (SettingException e) {
            throw e;
        } catch (TenonException e) {
            throw new SettingException(attribute, e);
        }
    }

    public String attribute() {
        return attribute;
    }
}
