package dev.tenon.builtin.spreadsheet;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The parts of an .xlsx file around its sheets. All workbooks have the same styles, so sheets can be made apart. */
final class WorkbookParts {
    static final String PROLOG = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
    static final String SHEET_NAMESPACE = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

    /** A spreadsheet's numbers are binary, and keep no more digits than these. */
    static final int MOST_DIGITS = 15;

    // The numbers of the styles. Those with decimals follow.
    static final int PLAIN = 0;
    static final int BOLD = 1;
    static final int DAY = 2;
    static final int MOMENT = 3;
    static final int TIME = 4;

    /** The first id for a number format of our own. Lower ids mean built-in formats. */
    private static final int FIRST_FORMAT_ID = 164;

    private static final String PACKAGE = "http://schemas.openxmlformats.org/package/2006/";
    private static final String RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    private static final Pattern ESCAPE = Pattern.compile("_x\\p{XDigit}{4}_");

    private WorkbookParts() {}

    /** The style that shows so many digits after the point. */
    static int withDecimals(int count) {
        return count > 0 && count <= MOST_DIGITS ? TIME + count : PLAIN;
    }

    /** @param number from 1 */
    static String sheetPart(int number) {
        return "xl/worksheets/sheet" + number + ".xml";
    }

    /** The text of each part but the sheets, by its name. */
    static Map<String, String> around(List<String> sheetNames) {
        StringBuilder types =
                new StringBuilder(type("xl/workbook.xml", "sheet.main") + type("xl/styles.xml", "styles"));
        StringBuilder sheets = new StringBuilder();
        StringBuilder links = new StringBuilder();
        for (int number = 1; number <= sheetNames.size(); number++) {
            types.append(type(sheetPart(number), "worksheet"));
            appendText(sheets.append("<sheet name=\""), sheetNames.get(number - 1))
                    .append("\" sheetId=\"" + number + "\" r:id=\"rId" + number + "\"/>");
            links.append(link(number, "worksheet", sheetPart(number).substring("xl/".length())));
        }
        links.append(link(sheetNames.size() + 1, "styles", "styles.xml"));
        Map<String, String> parts = new LinkedHashMap<>();
        parts.put(
                "[Content_Types].xml",
                "<Types xmlns=\"" + PACKAGE + "content-types\">"
                        + "<Default Extension=\"rels\" ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>"
                        + "<Default Extension=\"xml\" ContentType=\"application/xml\"/>" + types + "</Types>");
        parts.put("_rels/.rels", links(link(1, "officeDocument", "xl/workbook.xml")));
        parts.put(
                "xl/workbook.xml",
                "<workbook xmlns=\"" + SHEET_NAMESPACE + "\" xmlns:r=\"" + RELATIONSHIPS + "\">"
                        + "<bookViews><workbookView activeTab=\"0\"/></bookViews><sheets>" + sheets
                        + "</sheets></workbook>");
        parts.put("xl/_rels/workbook.xml.rels", links(links.toString()));
        parts.put("xl/styles.xml", styles());
        parts.replaceAll((name, text) -> PROLOG + text);
        return parts;
    }

    /** Characters that XML cannot carry, and text that looks like their escapes, get the format's own escapes. */
    static StringBuilder appendText(StringBuilder xml, String text) {
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            if (next == '<' || next == '>' || next == '&' || next == '"' || next == '\n' || next == '\t') {
                xml.append("&#").append((int) next).append(';');
            } else if (next < ' '
                    || next >= 0xFFFE
                    || (next == '_'
                            && text.startsWith("x", at + 1)
                            && ESCAPE.matcher(text).region(at, text.length()).lookingAt())) {
                xml.append(String.format(Locale.ROOT, "_x%04X_", (int) next));
            } else {
                xml.append(next);
            }
        }
        return xml;
    }

    private static String styles() {
        List<String> codes = new ArrayList<>(List.of("yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss", "hh:mm:ss"));
        IntStream.rangeClosed(1, MOST_DIGITS).forEach(decimals -> codes.add("0." + "0".repeat(decimals)));
        StringBuilder formats = new StringBuilder();
        StringBuilder styles = new StringBuilder(style(0, 0) + style(0, 1));
        for (int i = 0; i < codes.size(); i++) {
            formats.append("<numFmt numFmtId=\"" + (FIRST_FORMAT_ID + i) + "\" formatCode=\"" + codes.get(i) + "\"/>");
            styles.append(style(FIRST_FORMAT_ID + i, 0));
        }
        String font = "<sz val=\"11\"/><name val=\"Calibri\"/></font>";
        return "<styleSheet xmlns=\"" + SHEET_NAMESPACE + "\">"
                + "<numFmts count=\"" + codes.size() + "\">" + formats + "</numFmts>"
                + "<fonts count=\"2\"><font>" + font + "<font><b/>" + font + "</fonts>"
                + "<fills count=\"2\"><fill><patternFill patternType=\"none\"/></fill><fill><patternFill patternType=\"gray125\"/></fill></fills>"
                + "<borders count=\"1\"><border><left/><right/><top/><bottom/><diagonal/></border></borders>"
                + "<cellStyleXfs count=\"1\"><xf numFmtId=\"0\" fontId=\"0\" fillId=\"0\" borderId=\"0\"/></cellStyleXfs>"
                + "<cellXfs count=\"" + (DAY + codes.size()) + "\">" + styles + "</cellXfs>"
                + "<cellStyles count=\"1\"><cellStyle name=\"Normal\" xfId=\"0\" builtinId=\"0\"/></cellStyles></styleSheet>";
    }

    private static String style(int format, int font) {
        return "<xf numFmtId=\"" + format + "\" fontId=\"" + font
                + "\" fillId=\"0\" borderId=\"0\" xfId=\"0\" applyNumberFormat=\"1\" applyFont=\"1\"/>";
    }

    private static String type(String part, String kind) {
        return "<Override PartName=\"/" + part
                + "\" ContentType=\"application/vnd.openxmlformats-officedocument.spreadsheetml." + kind + "+xml\"/>";
    }

    private static String link(int number, String kind, String target) {
        return "<Relationship Id=\"rId" + number + "\" Type=\"" + RELATIONSHIPS + "/" + kind + "\" Target=\"" + target
                + "\"/>";
    }

    private static String links(String each) {
        return "<Relationships xmlns=\"" + PACKAGE + "relationships\">" + each + "</Relationships>";
    }
}
