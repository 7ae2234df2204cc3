package dev.tenon.language.syntax;

import dev.tenon.language.Diagnostic;
import dev.tenon.language.Span;
import java.util.ArrayList;
import java.util.List;

/** The code and the files that it imports, laid end to end so that one offset names a place in any of them. */
public final class Sources {
    /** The most characters of code, imports included. */
    public static final int LONGEST = 1_000_000;

    private final List<Part> parts = new ArrayList<>();

    private record Part(String url, String text, int start, Span importedAt) {}

    public Sources(String code) {
        parts.add(new Part("", code, 0, new Span(0, 0)));
    }

    public String code() {
        return parts.get(0).text;
    }

    boolean has(String url) {
        return parts.stream().anyMatch(part -> part.url.equals(url));
    }

    /** Adds an imported file and gives the offset of its first character. */
    int add(String url, String text, Span statement) {
        Part last = parts.get(parts.size() - 1);
        int start = last.start + last.text.length() + 1;
        if (text.length() > LONGEST - start) {
            throw new Fault(statement, "with its imports, the code is longer than " + LONGEST + " characters");
        }
        parts.add(new Part(url, text, start, isImported(statement) ? partAt(statement.start()).importedAt : statement));
        return start;
    }

    public boolean isImported(Span span) {
        return span.start() > code().length();
    }

    /** Such as {@code line 4} or {@code line 4 of common.ctl}. */
    public String place(int offset) {
        Part part = partAt(offset);
        return "line " + line(part.text, offset - part.start) + (part.start == 0 ? "" : " of " + part.url);
    }

    /** The line, counted from 1, of an offset in the code itself. */
    public int line(int offset) {
        return line(code(), offset);
    }

    /** A fault in an imported file is shown at the statement that imports it. */
    public Diagnostic diagnostic(Fault fault) {
        Span span = fault.span();
        String message = fault.getMessage();
        if (isImported(span)) {
            message = place(span.start()) + ": " + message;
            span = partAt(span.start()).importedAt;
        }
        int start = span.start();
        int column = start - code().lastIndexOf('\n', start - 1);
        int length = Math.max(0, Math.min(span.end(), code().length()) - start);
        return new Diagnostic(Diagnostic.Severity.ERROR, line(code(), start), column, start, length, message);
    }

    private Part partAt(int offset) {
        int index = parts.size() - 1;
        while (index > 0 && parts.get(index).start > offset) {
            index--;
        }
        return parts.get(index);
    }

    private static int line(String text, int offset) {
        int line = 1;
        for (int at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) {
            line++;
        }
        return line;
    }
}
