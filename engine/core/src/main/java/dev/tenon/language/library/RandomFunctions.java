package dev.tenon.language.library;

import dev.tenon.data.TenonException;
import dev.tenon.language.machine.FormatCache;
import dev.tenon.language.machine.Machine;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** Random values, from one generator per instance. */
public final class RandomFunctions {
    private RandomFunctions() {}

    public static double random(Machine machine) {
        return machine.random().nextDouble();
    }

    public static boolean randomBoolean(Machine machine) {
        return machine.random().nextBoolean();
    }

    public static double randomGaussian(Machine machine) {
        return machine.random().nextGaussian();
    }

    public static int randomInteger(Machine machine, int least, int most) {
        return (int) randomLong(machine, least, most);
    }

    public static long randomLong(Machine machine) {
        return machine.random().nextLong();
    }

    public static long randomLong(Machine machine, long least, long most) {
        if (least > most) {
            throw new TenonException("the lower bound " + least + " is above the upper bound " + most);
        }
        if (most < Long.MAX_VALUE) {
            return machine.random().nextLong(least, most + 1);
        }
        return least == Long.MIN_VALUE ? randomLong(machine) : machine.random().nextLong(least - 1, most) + 1;
    }

    public static LocalDateTime randomDate(Machine machine, long from, long to) {
        return DateFunctions.long2date(machine, randomLong(machine, from, to));
    }

    public static LocalDateTime randomDate(Machine machine, LocalDateTime from, LocalDateTime to) {
        return randomDate(machine, DateFunctions.date2long(machine, from), DateFunctions.date2long(machine, to));
    }

    public static LocalDateTime randomDate(
            Machine machine, String from, String to, String pattern, @Nullable String locale, @Nullable String zone) {
        FormatCache formats = machine.formats();
        return randomDate(
                machine,
                formats.parseDate(from, pattern, locale, zone, false),
                formats.parseDate(to, pattern, locale, zone, false));
    }

    public static String randomString(Machine machine, int shortest, int longest) {
        StringBuilder text = new StringBuilder();
        machine.random()
                .ints(randomInteger(machine, shortest, longest), 'a', 'z' + 1)
                .forEach(text::appendCodePoint);
        return text.toString();
    }

    public static void setRandomSeed(Machine machine, long seed) {
        machine.random().setSeed(seed);
    }
}
