package dev.tenon.graph;

import java.util.HashMap;
import java.util.Map;

/**
 * Follows the parser through the text to find the lines of each start tag and its attributes. The parser itself tells
 * only where a tag ends. It sees only text that the parser has accepted.
 */
final class StartTags {
    private final String xml;
    private int at;
    private int line = 1;

    StartTags(String xml) {
        this.xml = xml;
    }

    Element.Position next() {
        moveToStartTag();
        int first = line;
        Map<String, Integer> attributeLines = new HashMap<>();
        int nameStart = at;
        String name = "";
        while (at < xml.length() && xml.charAt(at) != '>') {
            char c = xml.charAt(at);
            if (c == '"' || c == '\'') {
                if (line != first) {
                    attributeLines.put(name, line);
                }
                movePast(String.valueOf(c), at + 1);
                nameStart = at;
                continue;
            }
            if (c == '=') {
                name = xml.substring(nameStart, at).trim();
                name = name.substring(lastSpace(name) + 1);
            }
            moveTo(at + 1);
        }
        return new Element.Position(first, attributeLines.isEmpty() ? Map.of() : attributeLines, line);
    }

    private static int lastSpace(String text) {
        int i = text.length() - 1;
        while (i >= 0 && text.charAt(i) > ' ') {
            i--;
        }
        return i;
    }

    private void moveToStartTag() {
        while (at < xml.length()) {
            movePast("<", at);
            if (xml.startsWith("!--", at)) {
                movePast("-->", at + 3);
            } else if (xml.startsWith("![CDATA[", at)) {
                movePast("]]>", at);
            } else if (xml.startsWith("?", at)) {
                movePast("?>", at);
            } else if (!xml.startsWith("/", at) && !xml.startsWith("!", at)) {
                return;
            }
        }
    }

    private void movePast(String end, int from) {
        int found = xml.indexOf(end, from);
        moveTo(found < 0 ? xml.length() : found + end.length());
    }

    private void moveTo(int target) {
        for (; at < target; at++) {
            char c = xml.charAt(at);
            if (c == '\n' || (c == '\r' && !xml.startsWith("\n", at + 1))) {
                line++;
            }
        }
    }
}
