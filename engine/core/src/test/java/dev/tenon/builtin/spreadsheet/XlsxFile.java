package dev.tenon.builtin.spreadsheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Builds a workbook from pieces of XML, to get what only other programs write. */
final class XlsxFile {
    private static final String LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    private static final String MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

    private final Map<String, String> parts = new LinkedHashMap<>();
    private final StringBuilder sheets = new StringBuilder();
    private final StringBuilder links = new StringBuilder();
    private String settings = "";
    private boolean strict;

    XlsxFile sheet(String name, String state, String content) {
        String id = "s" + parts.size();
        sheets.append("<sheet name='%s' state='%s' r:id='%s'/>".formatted(name, state, id));
        return part(id, "worksheet", "worksheet", content);
    }

    XlsxFile rows(String rows) {
        return sheet("Data", "visible", "<sheetData>" + rows + "</sheetData>");
    }

    XlsxFile styles(String content) {
        return part("looks", "styles", "styleSheet", content);
    }

    /** Style 1 has this format. */
    XlsxFile format(String code) {
        return styles("<numFmts><numFmt numFmtId='164' formatCode='" + code.replace("<", "&lt;")
                + "'/></numFmts><cellXfs><xf/><xf numFmtId='164'/></cellXfs>");
    }

    XlsxFile strings(String content) {
        return part("texts", "sharedStrings", "sst", content);
    }

    XlsxFile settings(String elements) {
        settings = elements;
        return this;
    }

    XlsxFile strict() {
        strict = true;
        return this;
    }

    Path write(Path file) throws IOException {
        parts.put(
                "_rels/.rels",
                "<Relationships><Relationship Id='w' Type='%s/officeDocument' Target='/xl/book.xml'/></Relationships>"
                        .formatted(LINKS));
        parts.put("xl/_rels/book.xml.rels", "<Relationships>" + links + "</Relationships>");
        parts.put(
                "xl/book.xml",
                "<workbook xmlns='%s' xmlns:r='%s'>%s<sheets>%s</sheets></workbook>"
                        .formatted(MAIN, LINKS, settings, sheets));
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                String xml = strict
                        ? part.getValue()
                                .replace(MAIN, "http://purl.oclc.org/ooxml/spreadsheetml/main")
                                .replace(LINKS, "http://purl.oclc.org/ooxml/officeDocument/relationships")
                        : part.getValue();
                zip.write(xml.getBytes(UTF_8));
            }
        }
        return file;
    }

    private XlsxFile part(String id, String type, String root, String content) {
        links.append("<Relationship Id='%s' Type='%s/%s' Target='../xl/%s.xml'/>".formatted(id, LINKS, type, id));
        parts.put("xl/" + id + ".xml", "<" + root + " xmlns='" + MAIN + "'>" + content + "</" + root + ">");
        return this;
    }
}
