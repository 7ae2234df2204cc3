package dev.tenon.component;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.data.Failures;
import dev.tenon.data.Names;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.text.Escapes;
import dev.tenon.graph.Project;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A node's settings with parameters expanded and defaults applied. Each typed reader throws a {@link
 * SettingException} for a value that it cannot take.
 */
public final class Settings {
    private final Map<String, String> written;
    private final Map<String, String> aliasDefaults;
    private final Project project;

    public Settings(Map<String, String> written, Map<String, String> aliasDefaults, Project project) {
        this.written = written;
        this.aliasDefaults = aliasDefaults;
        this.project = project;
    }

    /** Whether the node itself gives a value. */
    public boolean has(Attribute attribute) {
        String value = written.getOrDefault(attribute.name(), "");
        return attribute.kind() == Attribute.Kind.ESCAPED_TEXT ? !value.isEmpty() : !value.isBlank();
    }

    /** The value before parameters are expanded; empty if there is none. */
    public String unexpanded(Attribute attribute) {
        return has(attribute)
                ? written.getOrDefault(attribute.name(), "")
                : aliasDefaults.getOrDefault(attribute.name(), attribute.defaultValue());
    }

    /** The value; empty if there is none. */
    public String text(Attribute attribute) {
        String value = unexpanded(attribute);
        try {
            return switch (attribute.kind()) {
                case CODE, EXPRESSION, FORMULAS -> project.expandCode(value);
                case ESCAPED_TEXT -> Escapes.decode(project.expand(value));
                default -> project.expand(value).strip();
            };
        } catch (TenonException e) {
            throw new SettingException(attribute, e.getMessage());
        }
    }

    public boolean flag(Attribute attribute) {
        String value = text(attribute);
        if (!value.isEmpty() && !value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw new SettingException(attribute, Values.quoted(value) + " is neither true nor false");
        }
        return value.equalsIgnoreCase("true");
    }

    /** A whole number of at least {@code least}, or {@code absent} if there is no value. */
    public long number(Attribute attribute, long least, long absent) {
        String value = text(attribute);
        try {
            long number = value.isEmpty() ? absent : Long.parseLong(value);
            if (!value.isEmpty() && number < least) {
                throw new SettingException(attribute, number + " is less than " + least);
            }
            return number;
        } catch (NumberFormatException e) {
            throw new SettingException(attribute, Values.quoted(value) + " is not a whole number");
        }
    }

    public Optional<BigDecimal> decimal(Attribute attribute) {
        String value = text(attribute);
        try {
            return value.isEmpty() ? Optional.empty() : Optional.of(new BigDecimal(value));
        } catch (NumberFormatException e) {
            throw new SettingException(attribute, Values.quoted(value) + " is not a number");
        }
    }

    /** A length of time such as {@code 500ms}, {@code 30s}, {@code 15m}, {@code 2h} or {@code 7d}; a bare number is milliseconds. */
    public Duration duration(Attribute attribute) {
        String value = text(attribute);
        Matcher parts = Pattern.compile("(\\d{1,12}) ?(ms|s|m|h|d|)").matcher(value);
        Duration duration = !parts.matches()
                ? null
                : Duration.of(
                        Long.parseLong(parts.group(1)),
                        switch (parts.group(2)) {
                            case "s" -> ChronoUnit.SECONDS;
                            case "m" -> ChronoUnit.MINUTES;
                            case "h" -> ChronoUnit.HOURS;
                            case "d" -> ChronoUnit.DAYS;
                            default -> ChronoUnit.MILLIS;
                        });
        if (duration == null || duration.compareTo(ChronoUnit.CENTURIES.getDuration()) > 0) {
            throw new SettingException(
                    attribute,
                    Values.quoted(value)
                            + " is not a length of time, such as 500ms, 30s, 15m, 2h or 7d, within a century");
        }
        return duration;
    }

    /** The chosen value as the declaration spells it; empty if there is none. */
    public String choice(Attribute attribute) {
        String value = text(attribute);
        return value.isEmpty() ? "" : match(attribute, value);
    }

    /** The values of a list of choices, in order, as the declaration spells them. */
    public List<String> choices(Attribute attribute) {
        List<String> chosen = new ArrayList<>();
        for (String value : text(attribute).split("[;,#]", -1)) {
            if (!value.isBlank()) {
                chosen.add(match(attribute, value.strip()));
            }
        }
        return chosen;
    }

    public Charset charset(Attribute attribute) {
        String value = text(attribute);
        try {
            return value.isEmpty() || value.equalsIgnoreCase("UTF_8") ? UTF_8 : Charset.forName(value);
        } catch (IllegalArgumentException e) {
            throw new SettingException(
                    attribute,
                    Values.quoted(value) + " is not a known character set"
                            + Names.didYouMean(
                                    value, Charset.availableCharsets().keySet()));
        }
    }

    /** The file that the value names, from the project folder. */
    public Path path(Attribute attribute) {
        return project.resolve(text(attribute));
    }

    /** Whether the value is {@code -}, which for a file of rows means standard input or output. */
    public boolean isStandardStream(Attribute attribute) {
        return text(attribute).equals("-");
    }

    /** The text of the file that the value names, without a byte-order mark. */
    public String fileText(Attribute attribute, Attribute charset) {
        Path file = path(attribute);
        try {
            String text = Files.readString(file, charset(charset));
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw new SettingException(attribute, file + " is not in " + charset(charset) + "; set " + charset.name());
        } catch (IOException e) {
            throw new SettingException(attribute, Failures.reading(file, e).getMessage());
        }
    }

    /** The last part of a path as written, for summaries. */
    public String fileName(Attribute attribute) {
        String value = unexpanded(attribute);
        return value.substring(Math.max(value.lastIndexOf('/'), value.lastIndexOf('\\')) + 1);
    }

    /** Fails if the value does not suit the attribute's kind. */
    public void validate(Attribute attribute) {
        if (attribute.is(Attribute.Trait.REQUIRED) && text(attribute).isEmpty()) {
            throw new SettingException(attribute, "a value is needed. " + attribute.help());
        }
        switch (attribute.kind()) {
            case BOOLEAN -> flag(attribute);
            case INTEGER -> number(attribute, Long.MIN_VALUE, 0);
            case DECIMAL -> decimal(attribute);
            case CHOICE -> choice(attribute);
            case FLAGS, JOIN_TYPE -> choices(attribute);
            case CHARSET -> charset(attribute);
            default -> text(attribute);
        }
    }

    private static String match(Attribute attribute, String value) {
        List<String> allowed = new ArrayList<>();
        for (Attribute.Choice choice : attribute.choices()) {
            if (choice.value().equalsIgnoreCase(value)) {
                return choice.value();
            }
            allowed.add(choice.value());
        }
        throw new SettingException(attribute, Values.quoted(value) + " is not one of " + String.join(", ", allowed));
    }
}
