package dev.tenon.graph;

import dev.tenon.data.StagedFile;
import java.nio.file.Path;

/**
 * Writes graphs as UTF-8, one tag a line, so that equal graphs give equal bytes. Text with control characters makes
 * the file XML 1.1. What no XML can hold (U+0000, U+FFFE, U+FFFF, half a surrogate pair) is written as U+FFFD.
 */
public final class GraphWriter {
    private final StringBuilder out = new StringBuilder();
    private boolean controlCharacters;

    private GraphWriter() {}

    public static String write(Graph graph) {
        GraphWriter writer = new GraphWriter();
        graph.prolog().forEach(item -> writer.line(item, 0));
        writer.line(graph.root(), 0);
        graph.epilog().forEach(item -> writer.line(item, 0));
        String version = writer.controlCharacters ? "1.1" : "1.0";
        return "<?xml version=\"" + version + "\" encoding=\"UTF-8\"?>\n" + writer.out;
    }

    /** One element with all that it holds, and no XML declaration. */
    public static String write(Element element) {
        GraphWriter writer = new GraphWriter();
        writer.line(element, 0);
        return writer.out.toString();
    }

    /**
     * Replaces the file whole or not at all. A symbolic link is followed and permissions are kept.
     *
     * @throws TenonException if the file cannot be written
     */
    public static void save(Graph graph, Path file) {
        StagedFile.replace(file, write(graph));
    }

    private void line(Content item, int depth) {
        out.append("  ".repeat(depth));
        item(item, depth);
        out.append('\n');
    }

    private void item(Content item, int depth) {
        if (item instanceof Element element) {
            element(element, depth);
        } else if (item instanceof Content.Text text) {
            text(text.text());
        } else if (item instanceof Content.Comment comment) {
            out.append("<!--").append(comment.text()).append("-->");
        } else if (item instanceof Content.Instruction instruction) {
            out.append("<?")
                    .append(instruction.target())
                    .append(' ')
                    .append(instruction.data())
                    .append("?>");
        }
    }

    private void element(Element element, int depth) {
        out.append('<').append(element.name());
        element.attributes().forEach((name, value) -> {
            out.append(' ').append(name).append("=\"");
            value.codePoints().forEach(this::attributeCharacter);
            out.append('"');
        });
        if (element.content().isEmpty()) {
            out.append("/>");
            return;
        }
        out.append('>');
        if (Element.isSetting(element.name()) || !element.text().isEmpty()) {
            element.content().forEach(item -> item(item, depth + 1));
        } else {
            out.append('\n');
            element.content().forEach(item -> line(item, depth + 1));
            out.append("  ".repeat(depth));
        }
        out.append("</").append(element.name()).append('>');
    }

    private void attributeCharacter(int c) {
        switch (c) {
            case '&' -> out.append("&amp;");
            case '<' -> out.append("&lt;");
            case '>' -> out.append("&gt;");
            case '"' -> out.append("&quot;");
            default -> {
                if (c == '\n' || c == '\t' || needsReference(c)) {
                    reference(c);
                } else {
                    out.appendCodePoint(writable(c));
                }
            }
        }
    }

    private void text(String text) {
        int[] characters = text.codePoints().toArray();
        boolean[] outside = new boolean[characters.length + 1];
        outside[characters.length] = true;
        // Marks the characters to write outside CDATA sections. A section cannot hold "]]>", and must not end in "]",
        // which the JDK's XML 1.1 parser misreads. The loop runs backwards because a "]" depends on what follows it.
        for (int i = characters.length - 1; i >= 0; i--) {
            int c = characters[i];
            boolean closes = c == '>' && i >= 2 && characters[i - 1] == ']' && characters[i - 2] == ']';
            outside[i] = needsReference(c) || closes || (c == ']' && outside[i + 1]);
        }
        for (int i = 0; i < characters.length; i++) {
            if (outside[i]) {
                reference(characters[i]);
            } else {
                out.append(i == 0 || outside[i - 1] ? "<![CDATA[" : "");
                out.appendCodePoint(writable(characters[i]));
                out.append(outside[i + 1] ? "]]>" : "");
            }
        }
    }

    private void reference(int c) {
        controlCharacters |= c < ' ' && c != '\n' && c != '\t' && c != '\r';
        out.append("&#").append(c).append(';');
    }

    private static boolean needsReference(int c) {
        return c == 0x2028 || (Character.isISOControl(c) && c != 0 && c != '\n' && c != '\t');
    }

    private static int writable(int c) {
        return c == 0 || c == 0xFFFE || c == 0xFFFF || (c >= 0xD800 && c <= 0xDFFF) ? 0xFFFD : c;
    }
}
