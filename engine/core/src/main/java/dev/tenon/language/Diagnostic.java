package dev.tenon.language;

/**
 * One problem in code.
 *
 * @param line counted from 1, like {@code column}
 * @param offset the first character, counted from 0
 */
public record Diagnostic(Severity severity, int line, int column, int offset, int length, String message) {
    public enum Severity {
        ERROR,
        WARNING
    }

    public boolean isError() {
        return severity == Severity.ERROR;
    }

    @Override
    public String toString() {
        return "line " + line + ", column " + column + ": " + message;
    }
}
