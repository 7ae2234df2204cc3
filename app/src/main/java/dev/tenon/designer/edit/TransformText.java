package dev.tenon.designer.edit;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.language.Environment;
import dev.tenon.language.FieldAssignment;
import dev.tenon.language.FieldReference;
import dev.tenon.language.Program;
import dev.tenon.language.Side;
import dev.tenon.language.Span;
import dev.tenon.language.Spelling;
import dev.tenon.language.compiler.Compiler;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes and changes the field assignments of a transform, and leaves the rest of its text as it is. */
public record TransformText(String code, Program program) {
    public static final String EMPTY = "function transform() {\n  return ALL;\n}\n";

    private static final Pattern RETURN = Pattern.compile("(?s)\\btransform\\s*\\(.*?(?=[ \\t]*\\breturn\\b)");

    /** An output field and the input fields in its value. */
    public record Mapped(String output, List<FieldReference> inputs, boolean computed) {}

    private record Replacement(Span span, String text) {}

    public static TransformText of(String code, Environment environment) {
        String text = code.isBlank() ? EMPTY : code;
        return new TransformText(text, Compiler.compile(text, environment));
    }

    /**
     * Code that passes on every field, but a key only once. If two inputs have a field of one name, the later field gets its record's name as a prefix.
     *
     * @param bothSides whether a row may have no master, so that a key must come from whichever side has it
     */
    public static String passingOn(List<Schema> inputs, KeyPairs key, boolean bothSides) {
        Map<String, String> values = new LinkedHashMap<>();
        for (int port = 0; port < inputs.size(); port++) {
            for (String field : inputs.get(port).names()) {
                String value = Spelling.DEFAULT.fieldReference(Side.INPUT, port, field);
                String twin = (port == 0 ? List.<KeyPairs.Pair>of() : key.of(port))
                        .stream()
                                .filter(pair -> pair.lookup().equals(field) && values.containsKey(pair.master()))
                                .map(KeyPairs.Pair::master)
                                .findFirst()
                                .orElse(null);
                if (twin == null) {
                    values.put(freeName(field, inputs.get(port).name(), values.keySet()), value);
                } else if (bothSides) {
                    values.merge(twin, value, (first, second) -> first + " ?? " + second);
                }
            }
        }
        StringBuilder lines = new StringBuilder();
        values.forEach((name, value) ->
                lines.append("  " + Spelling.DEFAULT.fieldReference(Side.OUTPUT, 0, name) + " = " + value + ";\n"));
        return EMPTY.replace("  return", lines + "  return");
    }

    public static String freeName(String field, String record, Collection<String> taken) {
        Predicate<String> clashes = name -> taken.stream().anyMatch(name::equalsIgnoreCase);
        String stem = clashes.test(field) && !record.isEmpty() ? record.replaceAll("\\W+", "_") + "_" + field : field;
        String name = stem;
        for (int number = 2; clashes.test(name); number++) {
            name = stem + "_" + number;
        }
        return name;
    }

    /** The assignments to output 0. */
    public List<Mapped> mappings() {
        return assignments(any -> true)
                .map(assignment -> {
                    Span value = assignment.value();
                    List<FieldReference> inputs = program.fieldReferences().stream()
                            .filter(used -> used.side() == Side.INPUT
                                    && used.span().start() >= value.start()
                                    && used.span().end() <= value.end())
                            .toList();
                    return new Mapped(
                            assignment.target().name(),
                            inputs,
                            inputs.size() != 1 || !inputs.get(0).span().equals(value));
                })
                .toList();
    }

    /**
     * The fields of output 0. One whose assignment has an error is still there to be mended, as a string, and stays in
     * its place.
     *
     * @param before the fields' names when the code was last read
     * @param declared whether metadata gives the fields, so that a field which only the code assigns comes last
     */
    public List<Field> outputFields(List<String> before, boolean declared) {
        Map<String, Field> typed = new LinkedHashMap<>();
        program.output(0).ifPresent(schema -> schema.fields().forEach(field -> typed.put(field.name(), field)));
        List<String> names = new ArrayList<>(typed.keySet());
        List<String> assigned = mappings().stream().map(Mapped::output).toList();
        if (declared) {
            assigned.stream()
                    .distinct()
                    .filter(name -> !typed.containsKey(name))
                    .forEach(names::add);
        } else {
            if (program.hasErrors()) {
                weave(
                        before.stream()
                                .filter(name -> typed.containsKey(name) || mentions(name))
                                .toList(),
                        names);
            }
            weave(assigned, names);
        }
        return names.stream()
                .map(name -> typed.getOrDefault(name, Field.of(name, FieldType.STRING)))
                .toList();
    }

    /** Searches the code's text, since the compiler does not list the fields of a statement that it cannot parse. */
    private boolean mentions(String output) {
        return Pattern.compile(
                        Pattern.quote(program.spelling().fieldReference(Side.OUTPUT, 0, output)) + "(?![\\p{L}\\d_])")
                .matcher(code)
                .find();
    }

    /** Inserts into {@code names} each name of {@code order} that it lacks, in front of its successor in that order. */
    private static void weave(List<String> order, List<String> names) {
        int next = names.size();
        for (int i = order.size() - 1; i >= 0; i--) {
            if (!names.contains(order.get(i))) {
                names.add(next, order.get(i));
            }
            next = names.indexOf(order.get(i));
        }
    }

    /** The code with this input field as the output field's value. */
    public String assigned(String output, int port, String field) {
        return assigned(output, program.spelling().fieldReference(Side.INPUT, port, field));
    }

    /** The code with this expression as the output field's value. */
    public String assigned(String output, String value) {
        Optional<FieldAssignment> existing = assignments(output::equals).reduce((first, last) -> last);
        if (existing.isPresent()) {
            return replaced(code, existing.get().value(), value);
        }
        String statement = program.spelling().fieldReference(Side.OUTPUT, 0, output) + " = " + value + ";";
        Span last = assignments(any -> true)
                .reduce((first, second) -> second)
                .map(FieldAssignment::statement)
                .orElse(null);
        if (last != null) {
            String line = code.substring(code.lastIndexOf('\n', last.start()) + 1, last.start());
            Matcher comment = Pattern.compile("[ \\t]*//.*").matcher(code).region(last.end(), code.length());
            int end = comment.lookingAt() ? comment.end() : last.end();
            return replaced(code, new Span(end, end), (line.isBlank() ? "\n" + line : " ") + statement);
        }
        Matcher beforeReturn = RETURN.matcher(code);
        if (!beforeReturn.find()) {
            throw new TenonException("the code has no transform function with a return, so the field has no place");
        }
        return replaced(code, new Span(beforeReturn.end(), beforeReturn.end()), "  " + statement + "\n");
    }

    /** The code without the assignments to an output field. */
    public String without(String output) {
        String result = code;
        List<FieldAssignment> unwanted = assignments(output::equals).toList();
        for (int i = unwanted.size() - 1; i >= 0; i--) {
            Span statement = unwanted.get(i).statement();
            int lineStart = result.lastIndexOf('\n', statement.start());
            boolean alone = lineStart >= 0
                    && result.substring(lineStart, statement.start()).isBlank()
                    && result.startsWith("\n", statement.end());
            result = replaced(result, alone ? new Span(lineStart, statement.end()) : statement, "");
        }
        return result;
    }

    /** The code with every mention of a field renamed. The function gives a mention's new name, or null to keep it. */
    public String renamed(Function<FieldReference, @Nullable String> names) {
        List<Replacement> replacements = new ArrayList<>();
        for (FieldReference found : program.fieldReferences()) {
            String name = names.apply(found);
            if (name != null) {
                String written =
                        code.substring(found.span().start(), found.span().end());
                boolean isShort = written.startsWith("$\"") || written.matches("\\$[\\p{L}\\d_]+");
                replacements.add(new Replacement(
                        found.span(),
                        isShort
                                ? Spelling.shortReference(name)
                                : program.spelling().fieldReference(found.side(), found.port(), name)));
            }
        }
        for (FieldReference found : program.indirectReferences()) {
            String name = names.apply(found);
            if (name != null) {
                replacements.add(renamedIndirectly(found.span(), name));
            }
        }
        replacements.sort(Comparator.comparingInt(replacement -> -replacement.span.start()));
        String result = code;
        for (Replacement replacement : replacements) {
            result = replaced(result, replacement.span, replacement.text);
        }
        return result;
    }

    /** The span holds a name in quotes, after a point, or in a pattern such as {@code {price}} or {@code {price: p}}. */
    private Replacement renamedIndirectly(Span span, String name) {
        String member = Spelling.member(name);
        boolean plain = member.startsWith(".");
        String quoted = plain ? '"' + name + '"' : member.substring(1, member.length() - 1);
        String written = code.substring(span.start(), span.end());
        String before = code.substring(0, span.start()).stripTrailing();
        if ("\"'`".indexOf(written.charAt(0)) >= 0) {
            return new Replacement(span, quoted);
        }
        if (before.endsWith(".")) {
            int start = before.endsWith("?.") ? before.length() : before.length() - 1;
            return plain ? new Replacement(span, name) : new Replacement(new Span(start, span.end()), member);
        }
        // In {price} the name is also a variable, which must stay, so the pattern becomes {cost: price}.
        boolean bare = !code.substring(span.end()).stripLeading().startsWith(":");
        return new Replacement(span, (plain ? name : quoted) + (bare ? ": " + written : ""));
    }

    private Stream<FieldAssignment> assignments(Predicate<String> output) {
        return program.assignments().stream()
                .filter(found ->
                        found.target().port() == 0 && output.test(found.target().name()));
    }

    private static String replaced(String text, Span span, String replacement) {
        return text.substring(0, span.start()) + replacement + text.substring(span.end());
    }
}
