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

    /** Makes a fault this attribute's. */
    public SettingException(Attribute attribute, TenonException fault) {
        this(attribute, fault.getMessage());
        initCause(fault);
    }

    /** Does the work, and makes any fault in it this attribute's. */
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
