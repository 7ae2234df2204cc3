package dev.tenon.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Writes the lists of the fuzzy join, the same on every run. A name has two or three words, some rare and some very
 * common, and a legal form. No master is spelled as in the lookup, and one in four has no partner at all.
 */
final class CompanyNames {
    private static final int WORDS = 300_000;
    private static final List<String> FORMS = List.of("Ltd", "Inc", "GmbH", "LLC", "PLC");
    private static final String CONSONANTS = "bcdfghklmnprstvw";
    private static final String VOWELS = "aeiou";

    private CompanyNames() {}

    /** A folder with this many names in {@code companies.csv}, and a tenth as many in {@code mentions.csv}. */
    static Path of(Path parent, int companies) throws IOException {
        Path folder = Files.createDirectories(parent.resolve("companies-" + companies));
        if (!Files.exists(folder.resolve("complete"))) {
            BenchData.write(folder.resolve("companies.csv"), "id,name", companies, id -> id + "," + String.join(" ", name(id)));
            BenchData.write(folder.resolve("mentions.csv"), "id,name", companies / 10, row -> {
                int meant = row % 4 == 0 ? companies + row : 10 * row;
                return meant + "," + misspelled(meant);
            });
            Files.createFile(folder.resolve("complete"));
        }
        return folder;
    }

    /** Such as {@code 99.1% of the pairs are right, and 93.0% of the true pairs were found}. */
    static String quality(Path pairs, int companies) throws IOException {
        List<String> rows = Files.readAllLines(pairs);
        long right = rows.stream().skip(1).filter(row -> row.matches("(\\d+),\\1")).count();
        return String.format(
                Locale.ROOT,
                "%.1f%% of the pairs are right, and %.1f%% of the true pairs were found",
                100.0 * right / (rows.size() - 1),
                100.0 * right / (companies / 10.0 * 3 / 4));
    }

    private static List<String> name(int id) {
        SplittableRandom random = new SplittableRandom(id);
        List<String> words = new ArrayList<>(List.of(word(random.nextInt(WORDS))));
        for (int more = 1 + random.nextInt(2); more > 0; more--) {
            // Word n is drawn about as often as 1 / n, as in real text.
            words.add(word((int) Math.pow(WORDS, random.nextDouble())));
        }
        words.add(FORMS.get(random.nextInt(FORMS.size())));
        return words;
    }

    /** One letter is dropped or swapped with its neighbour, and perhaps the legal form is missing or the words are in another order. */
    private static String misspelled(int id) {
        SplittableRandom random = new SplittableRandom(~id);
        List<String> words = name(id);
        int which = random.nextInt(words.size() - 1);
        StringBuilder word = new StringBuilder(words.get(which));
        int at = 1 + random.nextInt(word.length() - 2);
        char letter = word.charAt(at);
        word.deleteCharAt(at);
        words.set(which, (random.nextBoolean() ? word : word.insert(at + 1, letter)).toString());
        if (random.nextInt(3) == 0) {
            words.remove(words.size() - 1);
        }
        if (random.nextInt(5) == 0) {
            Collections.swap(words, 0, 1);
        }
        return String.join(" ", words);
    }

    private static String word(int number) {
        SplittableRandom random = new SplittableRandom((long) number << 32);
        StringBuilder word = new StringBuilder();
        for (int letters = 5 + random.nextInt(5); word.length() < letters; ) {
            String choice = word.length() % 2 == 0 ? CONSONANTS : VOWELS;
            word.append(choice.charAt(random.nextInt(choice.length())));
        }
        word.setCharAt(0, Character.toUpperCase(word.charAt(0)));
        return word.toString();
    }
}
