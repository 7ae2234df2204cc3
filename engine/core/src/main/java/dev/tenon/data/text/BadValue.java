package dev.tenon.data.text;

/** Why a text is not a value of its field. The message goes after the quoted text. */
public final class BadValue extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean ambiguous;

    BadValue(String reason) {
        this(reason, false);
    }

    BadValue(String reason, boolean ambiguous) {
        super(reason, null, false, false);
        this.ambiguous = ambiguous;
    }

    /** Whether the value is sound, but can be read in two ways. */
    public boolean isAmbiguous() {
        return ambiguous;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
