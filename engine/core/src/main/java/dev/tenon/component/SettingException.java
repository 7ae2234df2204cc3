package dev.tenon.component;

import dev.tenon.data.TenonException;

/** A setting's value cannot be used. The problem is reported at that setting's line. */
public final class SettingException extends TenonException {
    private static final long serialVersionUID = 1;

    private final String attribute;

    public SettingException(Attribute attribute, String message) {
        super(attribute.name() + ": " + message);
        this.attribute = attribute.name();
    }

    public String attribute() {
        return attribute;
    }
}
