package dev.tenon.language.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tenon.language.machine.Machine;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The declarations in {@code functions.txt}, whose first lines explain its form. Signatures are read on first use. */
public final class Library {
    private static final Map<String, DeclaredFunction> BY_NAME = read();

    private Library() {}

    /**
     * A function with all its forms. A name that starts with a point is a method of its first argument.
     *
     * @param owner the class that implements it; empty if the type checker does
     * @param example a call, and after {@code ==>} its result if that is always the same
     */
    public record DeclaredFunction(
            String group, String owner, String name, String help, String example, List<String> forms) {

        /** The help, and on a second line the example. */
        public String explanation() {
            return help + "\n" + example.replace(" ==> ", "  →  ");
        }

        /** Empty if the type checker implements the function. */
        public List<Signature> signatures() {
            List<Signature> signatures = new ArrayList<>();
            for (int i = 0; !owner.isEmpty() && i < forms.size(); i++) {
                signatures.add(signature(this, forms.get(i)));
            }
            return signatures;
        }

        /** Whether it is written without brackets, like {@code Math.PI}. */
        public boolean isProperty() {
            return forms.get(0).endsWith(" property");
        }

        /** The signatures as users read them. */
        public List<String> shown() {
            return forms.stream().map(form -> show(name, form)).toList();
        }
    }

    public static Optional<DeclaredFunction> find(String name) {
        return Optional.ofNullable(BY_NAME.get(name));
    }

    public static Collection<DeclaredFunction> all() {
        return Collections.unmodifiableCollection(BY_NAME.values());
    }

    private static Map<String, DeclaredFunction> read() {
        Map<String, DeclaredFunction> all = new LinkedHashMap<>();
        String[] section = {};
        List<String> forms = new ArrayList<>();
        for (Iterator<String> lines = text().lines().iterator(); lines.hasNext(); ) {
            String line = lines.next();
            if (line.startsWith("[")) {
                section = line.substring(1).split("]", -1);
            } else if (line.startsWith(" ")) {
                forms.add(line.strip());
            } else if (!line.isBlank() && !line.startsWith("#")) {
                String name = line.substring(0, line.indexOf(':'));
                forms = new ArrayList<>();
                if (all.put(
                                name,
                                new DeclaredFunction(
                                        section[0],
                                        section[1].strip(),
                                        name,
                                        line.substring(name.length() + 1).strip(),
                                        lines.next().substring("  > ".length()),
                                        forms))
                        != null) {
                    throw new IllegalStateException(name + " is declared twice");
                }
            }
        }
        return all;
    }

    private static String text() {
        try (InputStream in = requireNonNull(Library.class.getResourceAsStream("functions.txt"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String show(String name, String form) {
        int end = form.indexOf(' ', form.lastIndexOf("): ") + 3);
        String shown = end < 0 ? form : form.substring(0, end);
        if (form.endsWith(" property")) {
            return (name.startsWith(".") ? shown.substring(1, shown.indexOf(" ")) : "")
                    + name
                    + shown.substring(shown.lastIndexOf("): ") + 1);
        }
        if (!name.startsWith(".")) {
            return name + shown;
        }
        int comma = shown.indexOf(", ");
        return shown.substring(1, shown.indexOf(' ')) + name + "("
                + shown.substring(comma < 0 ? shown.indexOf(')') : comma + 2);
    }

    private static Signature signature(DeclaredFunction declaration, String form) {
        int close = form.lastIndexOf("): ");
        List<Signature.Parameter> parameters = new ArrayList<>();
        List<Class<?>> classes = new ArrayList<>();
        for (String written : close == 1
                ? new String[0]
                : form.substring(1, close).replace(", ", "\t").split("\t", -1)) {
            Signature.Parameter parameter = parameter(written);
            parameters.add(parameter);
            classes.add(parameter.repeats() ? List.class : parameter.type().javaClass(parameter.seesNull()));
        }
        List<String> tail = List.of(form.substring(close + 3).split(" ", -1));
        String name = declaration.name.substring(declaration.name.lastIndexOf('.') + 1);
        Method method = method(declaration.owner, tail.contains("=") ? tail.get(tail.indexOf("=") + 1) : name, classes);
        return new Signature(
                show(declaration.name, form),
                parameters,
                TypePattern.parse(tail.get(0)),
                tail.contains("changes"),
                tail.contains("stateful"),
                method);
    }

    private static Signature.Parameter parameter(String written) {
        String type = written.substring(0, written.indexOf(' '));
        int equals = written.indexOf(" = ");
        String preset = equals < 0 ? "" : written.substring(equals + 3);
        Object value =
                switch (preset) {
                    case "", "null" -> null;
                    case "true", "false" -> Boolean.valueOf(preset);
                    default ->
                        preset.startsWith("\"")
                                ? preset.substring(1, preset.length() - 1)
                                : (Object) Integer.valueOf(preset);
                };
        return new Signature.Parameter(
                TypePattern.parse(type.replace("...", "").replace("?", "")),
                type.endsWith("?") || preset.equals("null"),
                type.endsWith("..."),
                equals >= 0,
                value);
    }

    private static Method method(String owner, String target, List<Class<?>> classes) {
        int point = target.indexOf('.');
        String name = target.substring(point + 1);
        String className = point < 0 ? owner : target.substring(0, point);
        try {
            Class<?> type = className.equals("Math")
                    ? Math.class
                    : Class.forName(Library.class.getPackageName() + "." + className);
            for (Method method : type.getDeclaredMethods()) {
                List<Class<?>> taken = List.of(method.getParameterTypes());
                int first = !taken.isEmpty() && taken.get(0) == Machine.class ? 1 : 0;
                if (method.getName().equals(name)
                        && Modifier.isPublic(method.getModifiers())
                        && taken.subList(first, taken.size()).equals(classes)) {
                    return method;
                }
            }
            throw new NoSuchMethodException(className + "." + name + classes);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("functions.txt declares what is not implemented", e);
        }
    }
}
