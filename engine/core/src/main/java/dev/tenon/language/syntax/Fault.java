package dev.tenon.language.syntax;

import dev.tenon.language.Span;

/** Abandons the statement that is being read or checked. */
public final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int start;
    private final int end;

    public Fault(Span span, String message) {
        super(message, null, false, false);
        this.start = span.start();
        this.end = span.end();
    }

    /** A consequence of a fault that has been reported already. */
    public static Fault silent() {
        return new Fault(new Span(0, 0), "");
    }

    public static Fault unsupported(Span span, String what) {
        return new Fault(span, what + " is not supported");
    }

    public Span span() {
        return new Span(start, end);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
