package dev.tenon.builtin.spreadsheet;

import dev.tenon.builtin.spreadsheet.XlsxArchive.Link;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An .xlsx workbook. Its shared strings and number formats are in memory, and its sheets are streamed. */
final class XlsxWorkbook implements StoredWorkbook {
    private final Path file;
    private final XlsxArchive archive;
    private final List<Sheet> sheets = new ArrayList<>();
    private final List<String> sheetParts = new ArrayList<>();
    private final List<String> strings = new ArrayList<>();
    private final List<CellFormat> styles = new ArrayList<>();
    private boolean from1904;
    private boolean calculatesOnLoad;

    private XlsxWorkbook(Path file, XlsxArchive archive) throws IOException {
        this.file = file;
        this.archive = archive;
        String workbook = partOf(archive.links(""), "officeDocument", "xl/workbook.xml");
        if (!archive.has(workbook) || workbook.endsWith(".bin")) {
            throw notAWorkbook();
        }
        List<Link> links = archive.links(workbook);
        readWorkbook(workbook, links);
        if (sheets.isEmpty()) {
            throw notAWorkbook();
        }
        readStrings(partOf(links, "sharedStrings", "xl/sharedStrings.xml"));
        String stylesPart = partOf(links, "styles", "xl/styles.xml");
        if (archive.has(stylesPart)) {
            readStyles(stylesPart);
        }
    }

    static StoredWorkbook open(Path file) throws IOException {
        XlsxArchive archive = new XlsxArchive(file);
        try {
            return new XlsxWorkbook(file, archive);
        } catch (IOException | RuntimeException e) {
            archive.close();
            throw e;
        }
    }

    @Override
    public List<Sheet> sheets() {
        return sheets;
    }

    @Override
    public boolean countsFrom1904() {
        return from1904;
    }

    @Override
    public boolean mayBeUncalculated() {
        return calculatesOnLoad;
    }

    @Override
    public Rows rows(Sheet sheet) throws IOException {
        return new XlsxRows(
                archive.stream(sheetParts.get(sheet.index())),
                file + ", sheet " + Values.quoted(sheet.name()),
                strings,
                styles);
    }

    @Override
    public void findMerged(Sheet sheet, MergedCells merged) throws IOException {
        try (XmlPart xml = archive.stream(sheetParts.get(sheet.index()))) {
            if (xml.nextChildOf(XmlPart.ROOT, "mergeCells")) {
                int list = xml.depth();
                while (xml.nextChildOf(list, "mergeCell")) {
                    String range = xml.attribute("ref");
                    merged.add(CellNames.range(range)
                            .orElseThrow(() -> xml.damaged("merges " + Values.quoted(range) + ", which is no range")));
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        archive.close();
    }

    private void readWorkbook(String part, List<Link> links) throws IOException {
        Map<String, Link> byId = new HashMap<>();
        links.forEach(link -> byId.put(link.id(), link));
        try (XmlPart xml = archive.load(part)) {
            while (xml.nextChildOf(XmlPart.ROOT)) {
                switch (xml.name()) {
                    case "workbookPr" -> from1904 = xml.flag("date1904");
                    case "calcPr" -> calculatesOnLoad = xml.flag("fullCalcOnLoad");
                    case "sheets" -> readSheets(xml, byId);
                    default -> {}
                }
            }
        }
    }

    private void readSheets(XmlPart xml, Map<String, Link> links) throws IOException {
        int list = xml.depth();
        while (xml.nextChildOf(list, "sheet")) {
            String name = CellValues.unescaped(xml.attribute("name"));
            // Old macro modules are listed as sheets, and have no part.
            Link link = links.getOrDefault(
                    xml.attribute("id"), new Link("", "worksheet", "for the sheet " + Values.quoted(name)));
            boolean hidden = xml.attribute("state").matches("hidden|veryHidden");
            sheets.add(new Sheet(sheets.size(), name, !hidden && link.type().equals("worksheet")));
            sheetParts.add(link.part());
        }
    }

    private void readStrings(String part) throws IOException {
        if (archive.has(part)) {
            try (XmlPart xml = archive.load(part)) {
                while (xml.nextChildOf(XmlPart.ROOT, "si")) {
                    strings.add(xml.richText());
                }
            }
        }
    }

    /**
     * Reads the number format of each cell style. The formats within conditional formatting are skipped: they reuse ids
     * with another meaning.
     */
    private void readStyles(String part) throws IOException {
        Map<Integer, CellFormat> defined = new HashMap<>();
        List<Integer> ids = new ArrayList<>();
        try (XmlPart xml = archive.load(part)) {
            while (xml.nextChildOf(XmlPart.ROOT)) {
                int list = xml.depth();
                if (xml.name().equals("numFmts")) {
                    while (xml.nextChildOf(list, "numFmt")) {
                        defined.put(xml.number("numFmtId", 0), CellFormat.of(xml.attribute("formatCode")));
                    }
                } else if (xml.name().equals("cellXfs")) {
                    while (xml.nextChildOf(list, "xf")) {
                        ids.add(xml.number("numFmtId", 0));
                    }
                }
            }
        }
        ids.forEach(id -> styles.add(defined.computeIfAbsent(id, CellFormat::builtIn)));
    }

    private static String partOf(List<Link> links, String type, String usual) {
        return links.stream()
                .filter(link -> link.type().equals(type))
                .map(Link::part)
                .findFirst()
                .orElse(usual);
    }

    private TenonException notAWorkbook() {
        return new TenonException(
                file + " is not an .xlsx workbook; unpack a zip archive, and save an .xlsb or .ods file as .xlsx");
    }
}
