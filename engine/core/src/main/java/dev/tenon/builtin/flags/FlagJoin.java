package dev.tenon.builtin.flags;

import dev.tenon.builtin.files.Headers;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.DataFault;
import dev.tenon.component.Declaration;
import dev.tenon.component.Deferred;
import dev.tenon.component.KeyText;
import dev.tenon.component.Level;
import dev.tenon.component.Port;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Globs;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one table of flags from many files of keys. */
public final class FlagJoin implements Component {
    public static final Attribute WHERE =
            Attribute.of("where", "Where", Attribute.Kind.TEXT, "Selects keys by their flags, such as a and not b.");
    static final String ID = "id";
    private static final Attribute FILES = Attribute.of(
                    "fileURL",
                    "Files",
                    Attribute.Kind.INPUT_FILE,
                    "A glob of UTF-8 files that list keys, one a line. Each file is a flag, named after it.")
            .required();
    private static final Attribute ORDER = Attribute.of(
            "flagOrder",
            "Flags",
            Attribute.Kind.TEXT,
            "Picks and orders the fields, such as b;a. Without it: all, by name.");
    private static final Attribute SORTED =
            Attribute.flag("sorted", "Files are sorted", false, "Streams the files, and fails on disorder.");
    private static final Attribute BASE = Attribute.of(
                    "baseURL",
                    "Earlier result",
                    Attribute.Kind.INPUT_FILE,
                    "A result to extend, as CSV with its header.")
            .advanced();

    private static final Declaration DECLARATION = Declaration.of(
                    "FLAG_JOIN",
                    "Flag join",
                    Declaration.Group.JOIN,
                    "Gives a record for each distinct key of many files, in key order, with 1 in the field of each file that lists it.")
            .outputs(Port.required("flags"))
            .attributes(FILES, ORDER, WHERE, SORTED, BASE)
            .words("membership", "lists", "sets", "overlap", "venn", "segments")
            .reports(FlagReport.TYPE)
            .build();

    /**
     * @param names every flag, at its number
     * @param shown the flags that come out, in order
     */
    record Job(
            Map<String, Path> files,
            @Nullable Path base,
            List<String> names,
            int[] shown,
            Predicate<BitSet> where,
            boolean sorted) {}

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Settings settings = binder.settings();
        Path glob = settings.path(FILES);
        Path base = settings.has(BASE) ? settings.path(BASE) : null;
        if (binder.isWrittenEarlier(glob) || (base != null && binder.isWrittenEarlier(base))) {
            throw new Deferred("an earlier phase writes its files");
        }
        Map<String, Path> files;
        Set<String> known = new TreeSet<>();
        try {
            files = byName(Globs.existingFiles(glob));
            known.addAll(files.keySet());
            known.addAll(base == null ? List.of() : BaseFile.flagsOf(base));
        } catch (TenonException e) {
            throw new DataFault(e);
        }
        List<String> names = new ArrayList<>(known);
        int[] shown = settings.has(ORDER)
                ? picked(binder, names)
                : IntStream.range(0, names.size()).toArray();
        Job job = new Job(files, base, names, shown, where(settings, names), settings.flag(SORTED));
        List<String> fields =
                Headers.names(Stream.concat(Stream.of(ID), IntStream.of(shown).mapToObj(names::get))
                        .toList());
        Schema schema = Schema.of(
                "Flags",
                IntStream.range(0, fields.size())
                        .mapToObj(i -> Field.of(fields.get(i), i == 0 ? FieldType.STRING : FieldType.INTEGER))
                        .toList());
        return Binding.of(context -> new FlagOperator(job, context)).output(0, schema);
    }

    @Override
    public String summary(Settings settings) {
        return settings.has(WHERE) ? settings.unexpanded(WHERE) : settings.fileName(FILES);
    }

    private static Map<String, Path> byName(List<Path> paths) {
        Map<String, Path> files = new TreeMap<>();
        for (Path file : paths) {
            Path other = files.put(String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", ""), file);
            if (other != null) {
                throw new TenonException(other + " and " + file + " would be the same flag");
            }
        }
        return files;
    }

    /**
     * The numbers of the flags that the order setting lists. A listed name that has no file is added to {@code names},
     * and its column is null in every record.
     */
    private static int[] picked(Binder binder, List<String> names) {
        Set<Integer> shown = new LinkedHashSet<>();
        for (KeyText.Item item : KeyText.parse(binder.settings().text(ORDER)).stream()
                .flatMap(List::stream)
                .toList()) {
            String name = item.left().name();
            int[] loose = IntStream.range(0, names.size())
                    .filter(flag -> names.get(flag).equalsIgnoreCase(name))
                    .toArray();
            int flag = loose.length == 1 ? loose[0] : names.indexOf(name);
            if (flag < 0) {
                binder.report(
                        Level.WARNING,
                        ORDER,
                        "there is no file for " + Values.quoted(name) + ", so that field is null");
                flag = names.size();
                names.add(name);
            }
            if (!shown.add(flag)) {
                throw new SettingException(ORDER, Values.quoted(name) + " is listed twice");
            }
        }
        return shown.stream().mapToInt(Integer::intValue).toArray();
    }

    private static Predicate<BitSet> where(Settings settings, List<String> names) {
        String text = settings.text(WHERE);
        try {
            return FlagCondition.parse(text, names);
        } catch (TenonException e) {
            throw new SettingException(WHERE, e.getMessage());
        }
    }
}
