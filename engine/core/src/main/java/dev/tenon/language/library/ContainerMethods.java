package dev.tenon.language.library;

import dev.tenon.language.machine.Comparisons;
import dev.tenon.language.machine.Containers;
import dev.tenon.language.machine.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** JavaScript's methods of arrays, maps and sets, where they differ from the functions. */
public final class ContainerMethods {
    private ContainerMethods() {}

    public static Map<?, ?> newMap() {
        return Containers.newMap();
    }

    public static Set<?> newSet(@Nullable List<?> elements) {
        Set<@Nullable Object> set = Containers.newSet();
        Containers.values(elements).forEach(element -> add(set, element));
        return set;
    }

    public static Set<?> add(Set<@Nullable Object> set, @Nullable Object element) {
        set.add(Containers.key(element));
        return set;
    }

    public static boolean delete(Map<?, ?> map, @Nullable Object key) {
        return map.keySet().remove(Containers.key(key));
    }

    public static boolean delete(Set<?> set, @Nullable Object element) {
        return set.remove(Containers.key(element));
    }

    public static @Nullable Object get(Map<?, ?> map, @Nullable Object key) {
        return Containers.get(map, key);
    }

    public static Map<?, ?> set(
            Map<@Nullable Object, @Nullable Object> map, @Nullable Object key, @Nullable Object value) {
        Containers.put(map, key, value);
        return map;
    }

    public static boolean has(Set<?> set, @Nullable Object element) {
        return set.contains(Containers.key(element));
    }

    public static int size(Set<?> set) {
        return set.size();
    }

    public static @Nullable Object at(List<?> list, int position) {
        return Containers.element(list, position < 0 ? list.size() + position : position, false);
    }

    public static List<?> concat(List<?> list, List<?> more) {
        return (List<?>) Containers.joined(list, more);
    }

    public static int indexOf(List<?> list, @Nullable Object element) {
        for (int i = 0; i < list.size(); i++) {
            if (Comparisons.equalObjects(list.get(i), element)) {
                return i;
            }
        }
        return -1;
    }

    public static String join(List<?> list, String separator) {
        StringJoiner text = new StringJoiner(separator);
        list.forEach(element -> text.add(element == null ? "" : Texts.of(element, false)));
        return text.toString();
    }

    public static int push(List<@Nullable Object> list, List<?> elements) {
        list.addAll(elements);
        return list.size();
    }

    public static int unshift(List<@Nullable Object> list, List<?> elements) {
        list.addAll(0, elements);
        return list.size();
    }

    public static List<?> slice(List<?> list, int from, int to) {
        int start = TextMethods.position(from, list.size());
        return from(list.subList(start, Math.max(start, TextMethods.position(to, list.size()))));
    }

    public static List<?> splice(List<@Nullable Object> list, int from, int count, List<?> elements) {
        int start = TextMethods.position(from, list.size());
        List<@Nullable Object> range = list.subList(start, start + Math.max(0, Math.min(count, list.size() - start)));
        List<?> removed = from(range);
        range.clear();
        range.addAll(elements);
        return removed;
    }

    public static List<?> from(List<?> list) {
        return new ArrayList<>(list);
    }

    public static List<?> from(Set<?> set) {
        return new ArrayList<>(set);
    }
}
