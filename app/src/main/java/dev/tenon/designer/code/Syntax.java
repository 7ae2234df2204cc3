package dev.tenon.designer.code;

import dev.tenon.language.editing.Editing;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/** What an editor holds, which decides its colours. */
public enum Syntax {
    CODE(""),
    KEY(
            "(?<port>\\$(?:\"[^\"]*\"?|[\\p{L}\\d_]+))|(?<constant>\\([adAD]\\))|(?<function>\\w+(?=\\())|(?<keyword>[#;]|:?=)"),
    SQL(
            "(?i)(?<comment>--[^\\n]*|/\\*[\\s\\S]*?\\*/)|(?<string>'[^']*'?)|(?<port>\\?|\\$\\{\\w*}|\\$\\w+|\\$\"[^\"]*\")"
                    + "|(?<number>\\b\\d+(?:\\.\\d+)?\\b)|(?<keyword>\\b(?:select|from|where|and|or|not|in|is|null|as|on|join|inner"
                    + "|left|right|full|outer|cross|group|order|by|having|limit|offset|first|distinct|union|all|with|case|when|then"
                    + "|else|end|like|between|exists|asc|desc|insert|into|values|update|set|delete|create|table|conflict|do)\\b)"
                    + "|(?<function>\\b\\w+(?=\\())"),
    XML("(?<comment><!--[\\s\\S]*?-->|<\\?[^>]*>)|(?<name><!\\[CDATA\\[[\\s\\S]*?]]>)|(?<tag></?[\\w:.-]+|/?>)"
            + "|(?<constant>\\b[\\w:.-]++(?==))|(?<string>\"[^\"<]*\")");

    private static final Pattern GROUP_NAME = Pattern.compile("\\(\\?<(\\w+)>");

    /** Each named group stands for the style class of that name. */
    private final String tokens;

    Syntax(String tokens) {
        this.tokens = tokens;
    }

    StyleSpans<Collection<String>> colours(String text) {
        StyleSpansBuilder<Collection<String>> spans = new StyleSpansBuilder<>();
        int done = 0;
        if (this == CODE) {
            for (Editing.Highlight found : Editing.highlights(text)) {
                spans.add(List.of(), found.start() - done);
                spans.add(List.of("code-" + found.kind().name().toLowerCase(Locale.ROOT)), found.end() - found.start());
                done = found.end();
            }
        } else {
            List<String> styles = GROUP_NAME
                    .matcher(tokens)
                    .results()
                    .map(group -> group.group(1))
                    .toList();
            for (Matcher found = Pattern.compile(tokens).matcher(text); found.find(); done = found.end()) {
                spans.add(List.of(), found.start() - done);
                for (String style : styles) {
                    if (found.start(style) >= 0) {
                        spans.add(List.of("code-" + style), found.end() - found.start());
                    }
                }
            }
        }
        return spans.add(List.of(), text.length() - done).create();
    }
}
