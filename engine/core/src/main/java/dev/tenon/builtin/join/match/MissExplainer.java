package dev.tenon.builtin.join.match;

import static java.util.Objects.requireNonNull;

import dev.tenon.component.OperatorContext;
import dev.tenon.data.Batch;
import dev.tenon.data.BatchBuilder;
import dev.tenon.data.Values;
import dev.tenon.data.fuzzy.TypoSearch;
import dev.tenon.data.key.KeyCleanup;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.KeyTable;
import dev.tenon.data.key.Keys;
import dev.tenon.data.spill.Spool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out why masters missed one lookup, by trying the missed keys against its keys under every cleanup. */
final class MissExplainer {
    /** Distinct missed keys beyond these are not tried, and count as having no partner. */
    private static final int MOST_KEYS = 100_000;

    private static final int EXAMPLES = 3;
    private static final Map<KeyCleanup, String> WORDS = Map.of(
            KeyCleanup.TRIM,
            "if trimmed",
            KeyCleanup.IGNORE_CASE,
            "ignoring case",
            KeyCleanup.LEADING_ZEROS,
            "without leading zeros",
            KeyCleanup.PUNCTUATION,
            "ignoring punctuation",
            KeyCleanup.ACCENTS,
            "ignoring accents");

    /** The order in which cleanups are ruled out. Punctuation can do the work of trimming, which is the milder remedy. */
    private static final List<KeyCleanup> BOLDEST_FIRST = List.of(
            KeyCleanup.PUNCTUATION,
            KeyCleanup.ACCENTS,
            KeyCleanup.TRIM,
            KeyCleanup.IGNORE_CASE,
            KeyCleanup.LEADING_ZEROS);

    /** What does not count as a second typo. */
    private static final Set<KeyCleanup> BEFORE_TYPOS = EnumSet.of(KeyCleanup.TRIM, KeyCleanup.IGNORE_CASE);

    private final KeyEncoder masterKey;
    private final int[] masterFields;
    private final KeyEncoder lookupKey;
    private final int[] lookupFields;
    private final boolean nullsMatch;
    private final @Nullable Spool spool;
    private final List<Spool.Kept> lookupKeys = new ArrayList<>();
    private final BatchBuilder missedKeys;
    private @Nullable KeyTable table;
    private long[] counts = new long[16];
    private long nulls;
    private long total;

    /** The cleanups that a missed key needs, and the lookup key that it then matches. */
    private record Remedy(Set<KeyCleanup> cleanups, String partner) {}

    MissExplainer(JoinSpec spec, int index, OperatorContext context) {
        JoinSpec.Lookup lookup = spec.lookup(index);
        this.masterKey = lookup.masterKey().projected();
        this.masterFields = lookup.masterKey().fields();
        this.lookupKey = lookup.key().projected();
        this.lookupFields = lookup.key().fields();
        this.nullsMatch = spec.nullsMatch();
        this.missedKeys = new BatchBuilder(masterKey.schema());
        boolean text = IntStream.range(0, masterFields.length).anyMatch(masterKey::isText);
        this.spool = text || lookup.condition() != null ? context.newSpool() : null;
    }

    void sawLookup(Batch rows) {
        if (spool != null) {
            lookupKeys.add(spool.keep(rows.project(lookupFields)));
        }
    }

    void missed(Batch master, int[] rows, int count) {
        Batch missed = master.project(masterFields).gather(rows, count);
        Keys keys = masterKey.encode(missed);
        table = table == null ? KeyTable.like(keys, nullsMatch) : table;
        int[] known = table.find(keys);
        total += count;
        for (int row = 0; row < count; row++) {
            int id = known[row] == KeyTable.NONE && table.size() < (spool == null ? EXAMPLES : MOST_KEYS)
                    ? table.add(keys, row)
                    : known[row];
            nulls += keys.hasNull(row) && !nullsMatch ? 1 : 0;
            if (id == missedKeys.size()) {
                missedKeys.addRow(missed, row);
                counts = id < counts.length ? counts : Arrays.copyOf(counts, 2 * id);
            }
            if (id != KeyTable.NONE) {
                counts[id]++;
            }
        }
    }

    /** The reasons, the commonest first. Call it once. */
    List<JoinReport.Miss> report() {
        Batch missed = missedKeys.take();
        @Nullable Remedy[] remedies = remedies(missed);
        Map<Set<KeyCleanup>, List<Integer>> byRemedy = new LinkedHashMap<>();
        Map<Integer, String> typos = typos(missed, remedies);
        List<JoinReport.Example> strangers = new ArrayList<>();
        for (int id = 0; id < remedies.length; id++) {
            Remedy remedy = remedies[id];
            if (remedy != null) {
                byRemedy.computeIfAbsent(remedy.cleanups, cleanups -> new ArrayList<>())
                        .add(id);
            } else if (strangers.size() < EXAMPLES && !typos.containsKey(id)) {
                strangers.add(new JoinReport.Example(masterKey.describe(missed, id), ""));
            }
        }
        List<JoinReport.Miss> misses = new ArrayList<>();
        byRemedy.forEach((cleanups, ids) -> misses.add(miss(
                cleanups.isEmpty() ? "condition" : "keyCleanup",
                cleanups.stream().map(KeyCleanup::setting).collect(Collectors.joining(";")),
                ids.stream().mapToLong(id -> counts[id]).sum(),
                cleanups.isEmpty() ? "found their key but failed the condition" : "would match " + inWords(cleanups),
                ids.stream()
                        .limit(EXAMPLES)
                        .map(id -> new JoinReport.Example(
                                masterKey.describe(missed, id), requireNonNull(remedies[id]).partner))
                        .toList())));
        long typoRows = typos.keySet().stream().mapToLong(id -> counts[id]).sum();
        misses.add(miss(
                JoinReport.Miss.TYPO,
                "",
                typoRows,
                (typoRows == 1 ? "is" : "are") + " one typo away from a key",
                typos.entrySet().stream()
                        .limit(EXAMPLES)
                        .map(typo -> new JoinReport.Example(masterKey.describe(missed, typo.getKey()), typo.getValue()))
                        .toList()));
        misses.add(miss("nullKey", "", nulls, nulls == 1 ? "has a null key" : "have a null key", List.of()));
        long rest = total - misses.stream().mapToLong(JoinReport.Miss::rows).sum();
        misses.add(miss(
                "noPartner",
                "",
                rest,
                (rest == 1 ? "has" : "have") + " no partner"
                        + (missed.size() < MOST_KEYS
                                ? ""
                                : " (cleanups were tried on the first " + MOST_KEYS + " keys)"),
                strangers));
        return misses.stream()
                .filter(miss -> miss.rows() > 0)
                .sorted(Comparator.comparingLong(miss -> -miss.rows()))
                .toList();
    }

    /** The missed keys that no cleanup helps and that look like typos, each with the first key that it may mean. */
    private Map<Integer, String> typos(Batch missed, @Nullable Remedy[] remedies) {
        Map<Integer, String> typos = new TreeMap<>();
        List<String> texts = IntStream.range(0, missed.size())
                .mapToObj(id -> remedies[id] == null ? plainText(masterKey, missed, id) : "")
                .toList();
        if (IntStream.range(0, masterFields.length).anyMatch(masterKey::isText)
                && texts.stream().anyMatch(TypoSearch::isSuitable)) {
            TypoSearch search = new TypoSearch(texts);
            for (Spool.Kept kept : lookupKeys) {
                Batch partners = kept.get();
                IntStream.range(0, partners.size())
                        .forEach(row -> search.typosOf(
                                plainText(lookupKey, partners, row),
                                id -> typos.computeIfAbsent(id, first -> lookupKey.describe(partners, row))));
            }
        }
        return typos;
    }

    private static String plainText(KeyEncoder key, Batch keys, int row) {
        StringJoiner text = new StringJoiner("\t");
        for (int field = 0; field < keys.width(); field++) {
            text.add(Values.text(Values.get(key.schema().field(field), keys.column(field), row)));
        }
        return KeyCleanup.apply(BEFORE_TYPOS, text.toString());
    }

    /** Such as {@code if trimmed and ignoring case and accents}. */
    private static String inWords(Set<KeyCleanup> cleanups) {
        return cleanups.stream()
                .map(WORDS::get)
                .collect(Collectors.joining(" and "))
                .replaceAll("(?<=case|punctuation) and ignoring", " and");
    }

    private static JoinReport.Miss miss(
            String reason, String cleanup, long rows, String words, List<JoinReport.Example> examples) {
        return new JoinReport.Miss(reason, cleanup, rows, String.format(Locale.ROOT, "%,d %s", rows, words), examples);
    }

    private @Nullable Remedy[] remedies(Batch missed) {
        @Nullable Remedy[] remedies = new Remedy[missed.size()];
        if (missed.size() == 0) {
            return remedies;
        }
        Set<KeyCleanup> all = EnumSet.allOf(KeyCleanup.class);
        KeyIndex index = new KeyIndex(masterKey.with(all).encode(missed), nullsMatch);
        LookupRows candidates = LookupRows.of(missed);
        for (Spool.Kept kept : lookupKeys) {
            Batch partners = kept.get();
            Matches near = index.find(lookupKey.with(all).encode(partners), candidates);
            for (int row = 0; row < partners.size(); row++) {
                for (int position = near.from()[row]; position < near.to()[row]; position++) {
                    int id = near.row(position);
                    Remedy known = remedies[id];
                    Set<KeyCleanup> needed = known != null && known.cleanups.isEmpty()
                            ? known.cleanups
                            : needed(missed, id, partners, row);
                    if (known == null || isMilder(needed, known.cleanups)) {
                        remedies[id] = new Remedy(needed, lookupKey.describe(partners, row));
                    }
                }
            }
        }
        return remedies;
    }

    /** Fewer cleanups are milder. Of as many, those that keep the punctuation are. */
    private static boolean isMilder(Set<KeyCleanup> these, Set<KeyCleanup> those) {
        return these.size() != those.size()
                ? these.size() < those.size()
                : those.contains(KeyCleanup.PUNCTUATION) && !these.contains(KeyCleanup.PUNCTUATION);
    }

    /**
     * The cleanups without which these two keys would differ. They are known to be equal under all cleanups together.
     */
    private Set<KeyCleanup> needed(Batch missed, int id, Batch partners, int row) {
        Set<KeyCleanup> needed = EnumSet.allOf(KeyCleanup.class);
        for (KeyCleanup cleanup : BOLDEST_FIRST) {
            needed.remove(cleanup);
            for (int part = 0; part < missed.width(); part++) {
                if (masterKey.cleanups().contains(cleanup)
                        || (masterKey.isText(part)
                                && !KeyCleanup.apply(needed, masterKey.text(missed, part, id))
                                        .equals(KeyCleanup.apply(needed, lookupKey.text(partners, part, row))))) {
                    needed.add(cleanup);
                }
            }
        }
        needed.removeAll(masterKey.cleanups());
        return needed;
    }
}
