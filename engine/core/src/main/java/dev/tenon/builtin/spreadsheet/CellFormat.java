package dev.tenon.builtin.spreadsheet;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a number format says about the numbers that it shows.
 *
 * @param decimals the digits after the point that it always shows
 * @param mostDecimals the digits after the point that it can show; -1 if it shows as many as there are
 * @param codes its sections for codes, such as postcodes, in the order in which they are tried
 */
record CellFormat(Kind kind, int decimals, int mostDecimals, List<CodeFormat> codes) {
    enum Kind {
        NUMBER,
        DATE,
        /** A time of day, or a duration. */
        TIME
    }

    static final CellFormat GENERAL = new CellFormat(Kind.NUMBER, 0, -1, List.of());

    /** Quoted text, an escaped character, padding, something in brackets, or else one character. */
    static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[[^]]*]|.", Pattern.DOTALL);

    /** Excel takes no format of more than 255 characters. */
    private static final int LONGEST = 1_000;

    private static final Pattern ELAPSED = Pattern.compile("(?i)\\[(h+|m+|s+)]");
    private static final Pattern FIXED_DECIMALS = Pattern.compile("\\.(0+)[^e%]*$");
    private static final Pattern DECIMALS = Pattern.compile("\\.([0#?]+)");

    /** The format of an id that the workbook does not define itself. Those from 27 on are East Asian and Thai. */
    static CellFormat builtIn(int id) {
        return switch (id) {
            case 1, 3, 37, 38 -> of("0");
            case 2, 4, 39, 40 -> of("0.00");
            case 5, 6, 41, 42 -> of("#");
            case 7, 8, 43, 44 -> of("#.##");
            case 9 -> of("0%");
            case 10 -> of("0.00%");
            case 14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 34, 35, 36 -> of("d");
            case 50, 51, 52, 53, 54, 55, 56, 57, 58, 71, 72, 73, 74, 77, 81 -> of("d");
            case 18, 19, 20, 21, 32, 33, 45, 46, 47, 75, 76, 78, 79, 80 -> of("h");
            default -> GENERAL;
        };
    }

    static CellFormat of(String format) {
        List<String> sections = sections(format.substring(0, Math.min(format.length(), LONGEST)));
        String symbols = symbols(sections.get(0));
        // Letters beside digits are a unit that some program left unquoted, as in "0 days".
        boolean digits = symbols.replaceAll("s\\.0+", "s").matches("(?s).*[0#?].*");
        if (!digits) {
            boolean time = symbols.contains("h") || symbols.contains("s");
            boolean date = symbols.contains("y") || symbols.contains("d") || (symbols.contains("m") && !time);
            return date || time ? new CellFormat(date ? Kind.DATE : Kind.TIME, 0, -1, List.of()) : GENERAL;
        }
        Matcher fixed = FIXED_DECIMALS.matcher(symbols);
        Matcher possible = DECIMALS.matcher(symbols);
        int most = (possible.find() ? possible.group(1).length() : 0) + (symbols.contains("%") ? 2 : 0);
        return new CellFormat(Kind.NUMBER, fixed.find() ? fixed.group(1).length() : 0, most, CodeFormat.of(sections));
    }

    /** The text of a whole number that is not negative, if this format shows it as a code. */
    Optional<String> code(String digits) {
        return codes.stream().filter(code -> code.appliesTo(digits)).findFirst().flatMap(code -> code.text(digits));
    }

    private static List<String> sections(String format) {
        List<String> sections = new ArrayList<>();
        int start = 0;
        for (Matcher token = TOKEN.matcher(format); token.find(); ) {
            if (token.group().equals(";")) {
                sections.add(format.substring(start, token.start()));
                start = token.end();
            }
        }
        sections.add(format.substring(start));
        return sections;
    }

    /** A section without its literal text, colour and condition, in lower case. Elapsed time counts as hours. */
    private static String symbols(String section) {
        StringBuilder symbols = new StringBuilder();
        for (Matcher token = TOKEN.matcher(section); token.find(); ) {
            if (token.group().length() == 1) {
                symbols.append(token.group());
            } else if (ELAPSED.matcher(token.group()).matches()) {
                symbols.append("hs");
            }
        }
        return symbols.toString().toLowerCase(Locale.ROOT).replaceAll("general|standard", "");
    }
}
