package dev.tenon.data;

/** A fault in the user's data, graph or surroundings. Its message is all that the user needs to see. */
public class TenonException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public TenonException(String message) {
        super(message);
    }

    public TenonException(String message, Throwable cause) {
        super(message, cause);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
