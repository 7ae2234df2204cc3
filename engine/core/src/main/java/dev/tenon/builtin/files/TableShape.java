package dev.tenon.builtin.files;

import dev.tenon.component.Attribute;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;

/**
 * What a reader's settings say of where the table lies in a file or on a sheet.
 *
 * @param skipRows the lines above the header, or -1 to recognise them
 * @param headerRows the rows that hold names, or 0 if the settings do not say
 * @param commentPrefix what starts a line that is left out; empty for none
 * @param footerRows the lines at the end that are left out
 * @param unionByName whether a file may lack some of the fields
 */
public record TableShape(
        boolean header, long skipRows, int headerRows, String commentPrefix, int footerRows, boolean unionByName) {
    public static final TableShape USUAL = new TableShape(true, -1, 0, "", 0, false);

    public static final Attribute HEADER_ROWS = Attribute.of(
                    "headerRows",
                    "Header rows",
                    Attribute.Kind.INTEGER,
                    "The number of rows that hold names. Sales above Q1 gives the name Sales Q1. Without it, one.")
            .advanced();
    public static final Attribute COMMENT_PREFIX = Attribute.of(
                    "commentPrefix",
                    "Comments start with",
                    Attribute.Kind.TEXT,
                    "Lines that start with this, such as #, are left out.")
            .advanced();
    public static final Attribute FOOTER_ROWS = Attribute.of(
                    "skipFooterRows",
                    "Footer rows to skip",
                    Attribute.Kind.INTEGER,
                    "The number of lines to leave out at the end of each file, such as a row of totals.")
            .advanced();

    private static final int MOST_HEADER_ROWS = 20;
    private static final int MOST_FOOTER_ROWS = 1_000;

    public static TableShape of(Settings settings) {
        boolean unionByName = settings.flag(GlobFields.UNION_BY_NAME);
        if (unionByName && !settings.flag(FileAttributes.HEADER)) {
            throw new SettingException(GlobFields.UNION_BY_NAME, "files without a header row have no names to go by");
        }
        return new TableShape(
                settings.flag(FileAttributes.HEADER),
                settings.number(FileAttributes.SKIP_ROWS, 0, -1),
                atMost(MOST_HEADER_ROWS, HEADER_ROWS, settings.number(HEADER_ROWS, 1, 0)),
                settings.text(COMMENT_PREFIX),
                footerRows(settings),
                unionByName);
    }

    public static int footerRows(Settings settings) {
        return atMost(MOST_FOOTER_ROWS, FOOTER_ROWS, settings.number(FOOTER_ROWS, 0, 0));
    }

    private static int atMost(int limit, Attribute attribute, long value) {
        if (value > limit) {
            throw new SettingException(attribute, value + " is more than " + limit + ", the limit");
        }
        return (int) value;
    }
}
