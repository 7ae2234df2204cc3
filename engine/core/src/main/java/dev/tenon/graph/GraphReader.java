package dev.tenon.graph;

import java.nio.file.Path;

/** Reads graph files. It opens nothing but the file itself: no DTD and no external entity. */
public final class GraphReader {
    /** The largest file, in bytes. */
    public static final int MAX_BYTES = 32 << 20;

    /** The deepest nesting of elements. */
    public static final int MAX_DEPTH = 100;

    private GraphReader() {}

    /**
     * Reads a file in the encoding that it declares.
     *
     * @throws GraphFormatException if its content is not a graph
     * @throws TenonException if it cannot be read
     */
    public static Graph read(Path file) {
        return read(text(file));
    }

    /** The file's characters, decoded as {@link #read(Path)} decodes them. */
    public static String text(Path file) {
        return SourceFiles.xml(SourceFiles.bytes(file));
    }

    /**
     * Reads a graph from its text.
     *
     * @throws GraphFormatException if the text is not a graph
     */
    public static Graph read(String xml) {
        Graph graph = XmlParser.parse(xml);
        if (!graph.root().name().equals("Graph")) {
            throw new GraphFormatException(
                    graph.root().line(),
                    "this is not a graph: its root element is <" + graph.root().name() + ">");
        }
        return graph;
    }
}
