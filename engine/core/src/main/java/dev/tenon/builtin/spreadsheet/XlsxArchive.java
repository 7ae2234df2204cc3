package dev.tenon.builtin.spreadsheet;

import dev.tenon.data.TenonException;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** The zip archive of an .xlsx file: its parts, the links between them, and the limits on their size. */
final class XlsxArchive implements Closeable {
    /** All parts together. */
    private static final long MOST_BYTES = 2L << 30;
    /**
     * The parts other than sheets may have at most this fraction of the heap's size, since they are held in memory at a
     * few times their bytes.
     */
    private static final int HEAP_PARTS = 6;

    /** @param type the last word of the type's address, which Strict Open XML spells like the usual format */
    record Link(String id, String type, String part) {}

    private final Path file;
    private final ZipFile zip;
    private final Map<String, ZipEntry> entries = new HashMap<>();
    private long heldBytes;

    XlsxArchive(Path file) throws IOException {
        this.file = file;
        try {
            // ISO 8859-1 can decode any entry name without an error, and the parts that matter have ASCII names.
            this.zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1);
        } catch (ZipException | EOFException e) {
            throw new TenonException(file + " is damaged or cut short: it is not a whole .xlsx workbook", e);
        }
        long total = 0;
        for (ZipEntry entry : Collections.list(zip.entries())) {
            entries.put(key(entry.getName()), entry);
            total += Math.min(entry.getSize(), MOST_BYTES + 1);
        }
        if (total > MOST_BYTES) {
            zip.close();
            throw new TenonException(
                    file + " unpacks to more than " + (MOST_BYTES >> 30) + " GB, the limit for a workbook");
        }
    }

    boolean has(String part) {
        return entries.containsKey(key(part));
    }

    /** Opens a part of which little stays in memory. */
    XmlPart stream(String part) throws IOException {
        ZipEntry entry = entry(part);
        return new XmlPart(file, new PartBytes(file, entry, zip.getInputStream(entry)));
    }

    /** Opens a part whose content stays in memory. */
    XmlPart load(String part) throws IOException {
        long most = Runtime.getRuntime().maxMemory() / HEAP_PARTS;
        heldBytes += entry(part).getSize();
        if (heldBytes > most) {
            throw new TenonException(file + " has more than " + (most >> 20)
                    + " MB of shared text and styles, the limit at this heap size; raise it with JAVA_OPTS=-Xmx");
        }
        return stream(part);
    }

    /** The parts that this one refers to. The archive itself is the part {@code ""}. */
    List<Link> links(String part) throws IOException {
        String folder = part.substring(0, part.lastIndexOf('/') + 1);
        String list = folder + "_rels/" + part.substring(folder.length()) + ".rels";
        List<Link> links = new ArrayList<>();
        if (has(list)) {
            try (XmlPart xml = load(list)) {
                while (xml.nextChildOf(XmlPart.ROOT)) {
                    String type = xml.attribute("Type");
                    links.add(new Link(
                            xml.attribute("Id"),
                            type.substring(type.lastIndexOf('/') + 1),
                            resolve(folder, xml.attribute("Target").replace('\\', '/'))));
                }
            }
        }
        return links;
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }

    private ZipEntry entry(String part) {
        ZipEntry entry = entries.get(key(part));
        if (entry == null) {
            throw new TenonException(file + " is damaged: it lacks its part " + part);
        }
        return entry;
    }

    private static String resolve(String folder, String target) {
        try {
            String path = target.startsWith("/") ? target : "/" + folder + target;
            return new URI(null, "", path, null).normalize().getPath().substring(1);
        } catch (URISyntaxException e) {
            return target;
        }
    }

    private static String key(String part) {
        return part.replace('\\', '/').replaceFirst("^/", "").toLowerCase(Locale.ROOT);
    }
}
