package dev.tenon.data;

import static java.util.Objects.requireNonNullElse;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Decides which field of one list goes to which of another, so that values never end up under the wrong name. Lists
 * with the same names pair by name. Other lists pair by position, unless that would pair a name that both have with a
 * different one; then they are refused.
 *
 * <p>Names are compared exactly first, then ignoring letter case, and then also ignoring spaces and underscores. A
 * looser comparison counts only where it gives a single match.
 */
public final class FieldPairing {
    private static final int MOST_NAMED = 8;
    private static final Pattern SPACING = Pattern.compile("[ _\u00A0]");

    private final List<String> given;
    private final List<String> wanted;

    /** For each wanted field, the given one of its name, or -1. */
    private final int[] namesakes;

    private FieldPairing(List<String> given, List<String> wanted, int[] namesakes) {
        this.given = given;
        this.wanted = wanted;
        this.namesakes = namesakes;
    }

    /** Pairs the fields that values come from with those that they are to go to. */
    public static FieldPairing of(List<String> given, List<String> wanted) {
        return new FieldPairing(given, wanted, namesakes(given, wanted));
    }

    /**
     * Pairs fields with the metadata that describes them. Metadata that renames a field keeps the old name in its
     * {@code label}, so labels are matched too. A label that was merely copied from the given field is no old name, and
     * is ignored.
     */
    public static FieldPairing withMetadata(Schema given, List<Field> declared) {
        FieldPairing pairing =
                of(given.names(), declared.stream().map(Field::name).toList());
        List<String> labels = declared.stream()
                .map(field -> requireNonNullElse(field.property("label"), ""))
                .toList();
        int[] labelled = namesakes(given.names(), labels);
        for (int i = 0; i < labelled.length; i++) {
            int named = pairing.namesakes[i];
            if (labelled[i] >= 0
                    && (named < 0 || !labels.get(i).equals(given.field(named).property("label")))) {
                pairing.namesakes[i] = labelled[i];
            }
        }
        return pairing;
    }

    /** As {@link #withMetadata(Schema, List)}, for the columns of a header or of a query's result. */
    public static FieldPairing withMetadata(List<String> columns, List<Field> declared) {
        return withMetadata(
                Schema.of(
                        "",
                        columns.stream()
                                .map(name -> Field.of(name, FieldType.STRING))
                                .toList()),
                declared);
    }

    /**
     * Finds a file's header, given the pairing of each of its first rows with the fields. The header is the earliest
     * row that has the most field names.
     *
     * @param expected whether the file is said to have a header; if not, a row must have most of the names to be one
     */
    public static Optional<FieldPairing> ofHeader(Stream<FieldPairing> rows, boolean expected) {
        return rows.reduce((best, next) -> next.shared() > best.shared() ? next : best)
                .filter(best -> best.shared() > (expected ? 0 : best.wanted.size() / 2));
    }

    /** The given field with the name of this wanted one, or -1. */
    public int namesake(int wantedField) {
        return namesakes[wantedField];
    }

    /** Whether every wanted field has a given one of its name. More may be given. */
    public boolean namesAll() {
        return shared() == wanted.size();
    }

    public boolean isSameSize() {
        return given.size() == wanted.size();
    }

    /** Whether both lists have the same names, in different orders. */
    public boolean isReordered() {
        return isSameSize()
                && namesAll()
                && movesNames()
                && Arrays.stream(namesakes).distinct().count() == given.size();
    }

    /** Whether pairing by position would put a shared name with another. */
    public boolean movesNames() {
        return moved().findAny().isPresent();
    }

    /**
     * For each wanted field, the given field whose values it gets. Every given field is used once.
     *
     * @param givenIn where the given fields are, for the message, such as {@code input 1}
     * @throws TenonException if the lists cannot be paired
     */
    public int[] sources(String givenIn, String wantedIn) {
        if (!isSameSize()) {
            throw new TenonException(describeSizes(givenIn, wantedIn));
        }
        if (isReordered()) {
            return namesakes.clone();
        }
        if (movesNames()) {
            throw new TenonException(describeMoves(givenIn, wantedIn));
        }
        return IntStream.range(0, wanted.size()).toArray();
    }

    /** As {@link #sources}, but the wanted fields may also pick some of the given ones by name. */
    public int[] pickedSources(String givenIn, String wantedIn) {
        return namesAll() ? namesakes.clone() : sources(givenIn, wantedIn);
    }

    /** The reverse of {@link #sources}: for each given field, the wanted field that it goes with. */
    public int[] targets(String givenIn, String wantedIn) {
        int[] sources = sources(givenIn, wantedIn);
        int[] targets = new int[sources.length];
        for (int i = 0; i < sources.length; i++) {
            targets[sources[i]] = i;
        }
        return targets;
    }

    public String describeSizes(String givenIn, String wantedIn) {
        return givenIn + " has " + listed(given) + ", but " + wantedIn + " has " + listed(wanted);
    }

    /** Says which names pairing by position would move. */
    public String describeMoves(String givenIn, String wantedIn) {
        return "values would go under the wrong names: "
                + Names.list(
                        moved().mapToObj(i -> Values.quoted(wanted.get(i)) + " is field " + (namesakes[i] + 1) + " of "
                                        + givenIn + " but field " + (i + 1) + " of " + wantedIn)
                                .toList(),
                        MOST_NAMED);
    }

    private long shared() {
        return Arrays.stream(namesakes).filter(namesake -> namesake >= 0).count();
    }

    private IntStream moved() {
        return IntStream.range(0, namesakes.length).filter(i -> namesakes[i] >= 0 && namesakes[i] != i);
    }

    private static String listed(List<String> names) {
        return names.size() + (names.size() == 1 ? " field (" : " fields (")
                + Names.list(names.stream().map(Values::quoted).toList(), MOST_NAMED) + ")";
    }

    private static int[] namesakes(List<String> given, List<String> wanted) {
        int[] namesakes = new int[wanted.size()];
        Arrays.fill(namesakes, -1);
        BitSet paired = new BitSet();
        List<UnaryOperator<String>> spellings = List.of(
                name -> name,
                FieldPairing::folded,
                name -> SPACING.matcher(folded(name)).replaceAll(""));
        for (UnaryOperator<String> spelling : spellings) {
            Map<String, List<Integer>> sources = bySpelling(given, i -> !paired.get(i), spelling);
            bySpelling(wanted, i -> namesakes[i] < 0, spelling).forEach((name, targets) -> {
                List<Integer> found = sources.getOrDefault(name, List.of());
                if (targets.size() == 1 && found.size() == 1) {
                    namesakes[targets.get(0)] = found.get(0);
                    paired.set(found.get(0));
                }
            });
        }
        return namesakes;
    }

    private static Map<String, List<Integer>> bySpelling(
            List<String> names, IntPredicate unpaired, UnaryOperator<String> spelling) {
        return IntStream.range(0, names.size())
                .filter(i -> unpaired.test(i) && !names.get(i).isEmpty())
                .boxed()
                .collect(Collectors.groupingBy(i -> spelling.apply(names.get(i))));
    }

    private static String folded(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }
}
