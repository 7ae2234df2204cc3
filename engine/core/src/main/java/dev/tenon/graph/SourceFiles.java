package dev.tenon.graph;

import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The small files of a project: graphs, metadata, parameters, connections and code. */
public final class SourceFiles {
    private static final Pattern ENCODING = Pattern.compile("<\\?xml[^>]*encoding\\s*=\\s*[\"']([^\"']+)");
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private SourceFiles() {}

    public static byte[] bytes(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(GraphReader.MAX_BYTES + 1);
            requireSize(bytes.length);
            return bytes;
        } catch (NoSuchFileException e) {
            throw new TenonException("cannot read " + file + ": no such file", e);
        } catch (AccessDeniedException e) {
            throw new TenonException("cannot read " + file + ": permission denied", e);
        } catch (IOException e) {
            throw new TenonException("cannot read " + file + ": " + e.getMessage(), e);
        }
    }

    static void requireSize(int size) {
        if (size > GraphReader.MAX_BYTES) {
            throw new GraphFormatException(1, "the file is over the limit of " + (GraphReader.MAX_BYTES >> 20) + " MB");
        }
    }

    static String xml(byte[] bytes) {
        String head = new String(bytes, 0, Math.min(bytes.length, 200), StandardCharsets.ISO_8859_1);
        if (head.startsWith("\u00FF\u00FE") || head.startsWith("<\0")) {
            return decode(bytes, "UTF-16LE");
        }
        if (head.startsWith("\u00FE\u00FF") || head.startsWith("\0<")) {
            return decode(bytes, "UTF-16BE");
        }
        Matcher declared = ENCODING.matcher(head);
        boolean named = declared.lookingAt() && !declared.group(1).regionMatches(true, 0, "UTF", 0, 3);
        return decode(bytes, named ? declared.group(1) : "UTF-8");
    }

    public static String decode(byte[] bytes, String charsetName) {
        Charset charset;
        try {
            charset = Charset.isSupported(charsetName)
                    ? Charset.forName(charsetName)
                    : Charset.forName(charsetName.replace('_', '-'));
        } catch (IllegalArgumentException unknown) {
            throw new GraphFormatException(1, "unknown encoding " + Values.quoted(charsetName));
        }
        ByteBuffer in = ByteBuffer.wrap(bytes);
        try {
            return withoutMark(charset.newDecoder().decode(in).toString());
        } catch (CharacterCodingException invalid) {
            long breaks = new String(bytes, 0, in.position(), charset)
                    .chars()
                    .filter(c -> c == '\n')
                    .count();
            throw new GraphFormatException((int) breaks + 1, "these bytes are not valid " + charset.name());
        }
    }

    static String withoutMark(String text) {
        return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
    }

    /** The root of an XML file. Errors name the file and its line. */
    static Element element(Path file) {
        try {
            return XmlParser.parse(xml(bytes(file))).root();
        } catch (GraphFormatException e) {
            throw new TenonException(file + ":" + e.line() + ": " + e.getMessage(), e);
        }
    }

    /** An XML file's root, or a Java properties file as a {@code Properties} element with those attributes. */
    public static Element elementOrProperties(Path file) {
        byte[] bytes = bytes(file);
        String text;
        try {
            text = xml(bytes);
        } catch (GraphFormatException notUtf8) {
            text = new String(bytes, StandardCharsets.ISO_8859_1);
        }
        if (text.stripLeading().startsWith("<")) {
            return element(file);
        }
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(text));
        } catch (IOException | IllegalArgumentException e) {
            throw new TenonException("cannot read " + file + ": " + e.getMessage(), e);
        }
        Map<String, String> sorted = new TreeMap<>();
        properties.forEach((name, value) -> sorted.put(name.toString(), value.toString()));
        return new Element("Properties", sorted, List.of(), Element.Position.NONE);
    }
}
