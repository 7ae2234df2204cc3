package dev.tenon.language.machine;

import dev.tenon.data.TenonException;
import dev.tenon.language.tree.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lists, sets and maps as the language's own syntax uses them. Their values are boxed. */
public final class Containers {
    /** How far past its end one write may stretch a list. */
    private static final int LONGEST_GAP = 10_000_000;

    private Containers() {}

    public static List<@Nullable Object> newList() {
        return new ArrayList<>();
    }

    public static Set<@Nullable Object> newSet() {
        return new LinkedHashSet<>();
    }

    public static Map<@Nullable Object, @Nullable Object> newMap() {
        return new LinkedHashMap<>();
    }

    public static void add(List<@Nullable Object> list, @Nullable Object element) {
        list.add(element);
    }

    public static int size(List<?> list) {
        return list.size();
    }

    /** An element of a list or a character of a text. Past either end comes null, or a fault if {@code strict}. */
    public static @Nullable Object element(@Nullable Object source, long index, boolean strict) {
        int size = source instanceof List<?> list ? list.size() : source instanceof String text ? text.length() : 0;
        if (index >= 0 && index < size) {
            return source instanceof List<?> list
                    ? list.get((int) index)
                    : String.valueOf(String.valueOf(source).charAt((int) index));
        }
        if (strict) {
            throw new TenonException("there is no element " + Texts.ofLong(index) + " in a list of " + size);
        }
        return null;
    }

    public static void setElement(@Nullable List<@Nullable Object> list, long index, @Nullable Object element) {
        List<@Nullable Object> target = present(list);
        if (index < 0 || index - target.size() > LONGEST_GAP) {
            throw new TenonException("cannot set element " + Texts.ofLong(index) + " in a list of " + target.size());
        }
        while (target.size() <= index) {
            target.add(null);
        }
        target.set((int) index, element);
    }

    public static @Nullable Object get(@Nullable Map<?, ?> map, @Nullable Object key) {
        return map == null ? null : map.get(key(key));
    }

    public static void put(
            @Nullable Map<@Nullable Object, @Nullable Object> map, @Nullable Object key, @Nullable Object value) {
        present(map).put(key(key), value);
    }

    /** The form under which a map or set keeps a value, so that 1.5 and 1.50 are one key. */
    public static @Nullable Object key(@Nullable Object value) {
        return value instanceof BigDecimal decimal ? decimal.stripTrailingZeros() : value;
    }

    /** What a loop visits. A list is not copied; null has nothing to visit. */
    public static List<?> values(@Nullable Object source) {
        if (source instanceof String text) {
            return text.codePoints().mapToObj(Character::toString).toList();
        }
        if (source instanceof List<?> list) {
            return list;
        }
        Collection<?> all = source instanceof Map<?, ?> map ? map.values() : (Collection<?>) source;
        return all == null ? List.of() : new ArrayList<>(all);
    }

    /** A map's keys, or the positions of anything else. */
    public static List<?> keys(@Nullable Object source) {
        return source instanceof Map<?, ?> map
                ? new ArrayList<>(map.keySet())
                : IntStream.range(0, values(source).size()).boxed().toList();
    }

    /** CTL2's {@code +} on two lists or two maps. */
    public static Object joined(Object first, Object second) {
        if (first instanceof Map<?, ?> a && second instanceof Map<?, ?> b) {
            Map<@Nullable Object, @Nullable Object> all = new LinkedHashMap<>(a);
            all.putAll(b);
            return all;
        }
        List<@Nullable Object> all = new ArrayList<>((List<?>) first);
        all.addAll((List<?>) second);
        return all;
    }

    /** A deep copy in which every number has the type that {@code type} gives it. */
    public static @Nullable Object copy(@Nullable Object value, Type type) {
        if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> copy = newMap();
            map.forEach((key, element) -> put(copy, copy(key, type.key()), copy(element, type.element())));
            return copy;
        }
        if (value instanceof Collection<?> elements) {
            Collection<@Nullable Object> copy = value instanceof Set ? newSet() : newList();
            for (Object element : elements) {
                Object copied = copy(element, type.element());
                copy.add(value instanceof Set ? key(copied) : copied);
            }
            return copy;
        }
        if (value instanceof Number number) {
            return switch (type.kind()) {
                case LONG -> Long.valueOf(number.longValue());
                case NUMBER -> Double.valueOf(number.doubleValue());
                case DECIMAL -> number instanceof BigDecimal ? number : new BigDecimal(number.toString());
                default -> number;
            };
        }
        return value instanceof Row row ? row.copy() : value;
    }

    public static <T> T present(@Nullable T container) {
        if (container == null) {
            throw new TenonException("the list, map or record is null");
        }
        return container;
    }
}
