package dev.tenon.language;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.data.Combinations;
import dev.tenon.language.compiler.Compiler;
import dev.tenon.language.editing.Editing;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Damaged code must give diagnostics, a result or a located fault, and never anything else. */
class FuzzTest {
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 600);
    private static final Pattern PIECE = Pattern.compile(
            "\\$in\\[0]\\.\\w+|\\$out\\[0]\\.x|\\$(?:out\\.)?0\\.\\w+|\"[^\"]*\"|\\w+|[-+*/=<>!&|?]+|\\s+|.");

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            quoteCharacter = '~',
            value = {
                "default.txt # function transform() { # $out[0].x =",
                "ctl2.txt # function integer transform() { # $out.0.x =",
                "pseudo-rust.txt # fn transform() -> OutPort { # ~~"
            })
    @Timeout(600)
    void damagedExamples(String file, String opening, String assignment) throws IOException {
        List<List<String>> examples;
        try (InputStream in = FuzzTest.class.getResourceAsStream(file)) {
            examples = new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> line.contains(" ==>"))
                    .map(line -> line.substring(0, line.indexOf(" ==>")))
                    .map(line -> PIECE.matcher(line.contains("$out") ? line : assignment + line)
                            .results()
                            .map(MatchResult::group)
                            .toList())
                    .toList();
        }
        Random random = new Random(Long.getLong("fuzz.seed", 1));
        List<String> crashes = new ArrayList<>();
        int ran = 0;
        for (int round = 0; round < ROUNDS; round++) {
            String code = opening + "\n" + damaged(examples, random) + "\nreturn ALL; }";
            try {
                ran += exercise(code, random) ? 1 : 0;
            } catch (RuntimeException | LinkageError | AssertionError e) {
                crashes.add(code.replace('\n', ' ') + " ==> " + e + " at "
                        + Arrays.stream(e.getStackTrace()).limit(3).toList());
            }
        }
        assertThat(crashes).isEmpty();
        assertThat(ran).as("programs that compiled and ran").isGreaterThan(ROUNDS / 20);
    }

    private static String damaged(List<List<String>> examples, Random random) {
        List<String> pieces = new ArrayList<>(examples.get(random.nextInt(examples.size())));
        for (int edits = 1 + random.nextInt(2); edits > 0 && !pieces.isEmpty(); edits--) {
            List<String> donor = examples.get(random.nextInt(examples.size()));
            int at = random.nextInt(pieces.size());
            int from = random.nextInt(donor.size());
            switch (random.nextInt(5)) {
                case 0 -> pieces.remove(at);
                case 1 -> pieces.addAll(at, donor.subList(from, Math.min(donor.size(), from + 1 + random.nextInt(6))));
                case 2 -> pieces.set(at, donor.get(from));
                default -> {
                    // A value in place of a value mostly still parses, and so reaches the checker and the back end.
                    List<String> values = List.of(
                            "null",
                            "0",
                            "-1",
                            "2.5",
                            "\"\"",
                            "true",
                            "[]",
                            "[null]",
                            "{}",
                            "$0.none",
                            "$0.blank",
                            "$0.amount",
                            "$0.weight",
                            "$0.placed",
                            "$0.big",
                            "$0.*");
                    IntStream.range(at, pieces.size())
                            .filter(i -> pieces.get(i).matches("[\\d\"$].*"))
                            .findFirst()
                            .ifPresent(i -> pieces.set(i, values.get(random.nextInt(values.size()))));
                }
            }
        }
        return String.join("", pieces);
    }

    /** Whether the code compiled. */
    private static boolean exercise(String code, Random random) {
        assertThat(Editing.highlights(code)).allMatch(each -> each.start() < each.end() && each.end() <= code.length());
        if (random.nextInt(10) == 0) {
            assertThat(Editing.completions(code, Trial.map(), random.nextInt(code.length())))
                    .allMatch(each -> each.replaces().end() <= code.length());
        }
        Program program = Compiler.compile(code, Trial.map());
        if (program.hasErrors()) {
            assertThat(program.diagnostics())
                    .allMatch(each ->
                            each.line() >= 1 && each.column() >= 1 && each.offset() + each.length() <= code.length());
            return false;
        }
        Trial trial = new Trial();
        trial.cancelled = true;
        try {
            trial.run(program, Combinations.of(Trial.orders(2)));
        } catch (CodeException e) {
            assertThat(e.getMessage()).startsWith("line ").doesNotContain("java.", "Exception", "Cannot ");
        } catch (CancellationException e) {
            // A loop that the damage made endless.
        }
        return true;
    }
}
