package dev.tenon.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An immutable XML element. Equal elements are written as the same bytes; source lines are not part of equality. */
public final class Element implements Content {
    private final String name;
    private final Map<String, String> attributes;
    private final List<Content> content;
    private final Position position;
    private volatile @Nullable Map<String, String> settings;
    private int hash;

    /** The lines of a start tag's first character, its attribute values and its last character; 0 if not read. */
    record Position(int line, Map<String, Integer> attributeLines, int contentLine) {
        static final Position NONE = new Position(0, Map.of(), 0);
    }

    /** Takes ownership of the attributes. */
    Element(String name, Map<String, String> attributes, List<? extends Content> content, Position position) {
        this.name = name;
        this.attributes = attributes;
        this.content = isSetting(name) ? List.copyOf(content) : withoutIndentation(content);
        this.position = position;
    }

    public static Element named(String name) {
        return new Element(name, Map.of(), List.of(), Position.NONE);
    }

    public String name() {
        return name;
    }

    /** The line of the start tag, counted from 1; 0 for an element that was not read from a file. */
    public int line() {
        return position.line();
    }

    /** The XML attributes alone, in file order. */
    public Map<String, String> attributes() {
        return Collections.unmodifiableMap(attributes);
    }

    public List<Content> content() {
        return content;
    }

    public List<Element> children() {
        List<Element> children = new ArrayList<>(content.size());
        for (Content item : content) {
            if (item instanceof Element child) {
                children.add(child);
            }
        }
        return children;
    }

    public List<Element> children(String elementName) {
        List<Element> children = children();
        children.removeIf(child -> !child.name.equals(elementName));
        return children;
    }

    public String text() {
        StringBuilder text = new StringBuilder();
        for (Content item : content) {
            if (item instanceof Text part) {
                text.append(part.text());
            }
        }
        return text.toString();
    }

    /** XML attributes and {@code attr} children alike, with parameters unexpanded. A child wins over an attribute. */
    public Map<String, String> settings() {
        Map<String, String> known = settings;
        if (known == null) {
            Map<String, String> all = new LinkedHashMap<>(attributes);
            for (Element child : children()) {
                String setting = child.settingName();
                if (setting != null) {
                    all.put(setting, child.text());
                }
            }
            known = Collections.unmodifiableMap(all);
            settings = known;
        }
        return known;
    }

    /** The setting's text, or the empty text if it is absent. */
    public String setting(String setting) {
        return settings().getOrDefault(setting, "");
    }

    /** The line on which the setting's text starts; the element's own line if it is absent. */
    public int lineOf(String setting) {
        int line = position.attributeLines().getOrDefault(setting, line());
        for (Element child : children()) {
            if (setting.equals(child.settingName())) {
                line = child.position.contentLine();
            }
        }
        return line;
    }

    public Element withAttribute(String attribute, String value) {
        Map<String, String> changed = new LinkedHashMap<>(attributes);
        changed.put(attribute, value);
        return new Element(name, changed, content, position);
    }

    /** Changes a setting where it stands, or removes it for null. Text of several lines becomes a child. */
    public Element with(String setting, @Nullable String value) {
        if (Objects.equals(value, settings().get(setting))) {
            return this;
        }
        List<Content> rest = new ArrayList<>();
        boolean placed = value == null;
        for (Content item : content) {
            if (!(item instanceof Element child && setting.equals(child.settingName()))) {
                rest.add(item);
            } else if (!placed && value != null) {
                rest.add(child.withText(value));
                placed = true;
            }
        }
        Map<String, String> changed = new LinkedHashMap<>(attributes);
        if (placed || value == null) {
            changed.remove(setting);
        } else if (value.indexOf('\n') >= 0 || !isXmlName(setting)) {
            changed.remove(setting);
            rest.add(named("attr").withAttribute("name", setting).withText(value));
        } else {
            changed.put(setting, value);
        }
        return new Element(name, changed, rest, position);
    }

    public Element withText(String text) {
        return withContent(text.isEmpty() ? List.of() : List.of(new Text(text)));
    }

    public Element withContent(List<? extends Content> newContent) {
        return new Element(name, attributes, newContent, position);
    }

    /** Adds a child at the end. */
    public Element plus(Content child) {
        return inserting(content.size(), child);
    }

    Element inserting(int index, Content child) {
        List<Content> longer = new ArrayList<>(content);
        longer.add(index, child);
        return withContent(longer);
    }

    /** Replaces each child element with the function's result, and drops it for null. */
    public Element mapChildren(Function<Element, @Nullable Element> change) {
        List<Content> mapped = new ArrayList<>(content.size());
        boolean changed = false;
        for (Content item : content) {
            Content result = item instanceof Element child ? change.apply(child) : item;
            changed |= !item.equals(result);
            if (result != null) {
                mapped.add(result);
            }
        }
        return changed ? withContent(mapped) : this;
    }

    public static boolean isSetting(String elementName) {
        return elementName.equals("attr") || elementName.equals("Attr");
    }

    private @Nullable String settingName() {
        return isSetting(name) ? attributes.get("name") : null;
    }

    private static boolean isXmlName(String text) {
        return text.matches("[A-Za-z_][\\w.-]*");
    }

    private static List<Content> withoutIndentation(List<? extends Content> content) {
        List<Content> structure = new ArrayList<>(content.size());
        boolean lineBreak = false;
        for (Content item : content) {
            if (!(item instanceof Text text)) {
                structure.add(item);
            } else if (text.text().trim().isEmpty()) {
                lineBreak |= text.text().indexOf('\n') >= 0;
            } else {
                return List.copyOf(content);
            }
        }
        return List.copyOf(structure.isEmpty() && !lineBreak ? content : structure);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Element that
                        && hashCode() == that.hashCode()
                        && name.equals(that.name)
                        && Arrays.equals(
                                attributes.entrySet().toArray(),
                                that.attributes.entrySet().toArray())
                        && content.equals(that.content));
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            hash = Objects.hash(name, attributes, content);
        }
        return hash;
    }

    @Override
    public String toString() {
        return GraphWriter.write(this);
    }
}
