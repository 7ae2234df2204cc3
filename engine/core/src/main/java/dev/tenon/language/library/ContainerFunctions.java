package dev.tenon.language.library;

import dev.tenon.data.TenonException;
import dev.tenon.language.machine.Comparisons;
import dev.tenon.language.machine.Containers;
import dev.tenon.language.machine.Row;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The functions on lists and maps. */
public final class ContainerFunctions {
    private ContainerFunctions() {}

    public static int length(@Nullable List<?> list) {
        return list == null ? 0 : list.size();
    }

    public static int length(@Nullable Map<?, ?> map) {
        return map == null ? 0 : map.size();
    }

    public static int length(@Nullable Row record) {
        return record == null ? 0 : record.size();
    }

    public static boolean isEmpty(@Nullable List<?> list) {
        return length(list) == 0;
    }

    public static boolean isEmpty(@Nullable Map<?, ?> map) {
        return length(map) == 0;
    }

    public static List<?> reverse(List<?> list) {
        Collections.reverse(list);
        return list;
    }

    public static List<?> append(List<@Nullable Object> list, @Nullable Object element) {
        list.add(element);
        return list;
    }

    public static int binarySearch(List<?> list, Object element) {
        return Collections.binarySearch(list, element, Comparisons::compare);
    }

    public static void clear(List<?> list) {
        list.clear();
    }

    public static void clear(Map<?, ?> map) {
        map.clear();
    }

    public static void clear(Set<?> set) {
        set.clear();
    }

    public static boolean containsAll(List<?> list, List<?> elements) {
        return elements.stream().allMatch(element -> containsValue(list, element));
    }

    public static boolean containsKey(Map<?, ?> map, @Nullable Object key) {
        return map.containsKey(Containers.key(key));
    }

    public static boolean containsValue(List<?> list, @Nullable Object value) {
        return ContainerMethods.indexOf(list, value) >= 0;
    }

    public static boolean containsValue(Map<?, ?> map, @Nullable Object value) {
        return containsValue(getValues(map), value);
    }

    public static List<?> copy(List<@Nullable Object> to, List<?> from) {
        to.addAll(from);
        return to;
    }

    public static Map<?, ?> copy(Map<@Nullable Object, @Nullable Object> to, Map<?, ?> from) {
        to.putAll(from);
        return to;
    }

    public static List<?> getKeys(Map<?, ?> map) {
        return Containers.keys(map);
    }

    public static List<?> getValues(Map<?, ?> map) {
        return Containers.values(map);
    }

    public static List<?> insert(List<@Nullable Object> list, int position, List<?> elements) {
        if (position < 0 || position > list.size()) {
            throw new TenonException("cannot insert at position " + position + " in a list of " + list.size());
        }
        list.addAll(position, elements);
        return list;
    }

    public static @Nullable Object poll(List<?> list) {
        return list.isEmpty() ? null : list.remove(0);
    }

    public static @Nullable Object pop(List<?> list) {
        return list.isEmpty() ? null : list.remove(list.size() - 1);
    }

    public static @Nullable Object remove(List<?> list, int position) {
        Object removed = Containers.element(list, position, true);
        list.remove(position);
        return removed;
    }

    public static @Nullable Object remove(Map<?, ?> map, @Nullable Object key) {
        return map.remove(Containers.key(key));
    }

    public static List<?> sort(List<?> list) {
        list.sort(Comparisons::compare);
        return list;
    }

    public static Map<?, ?> toMap(List<?> keys, List<?> values) {
        if (keys.size() != values.size()) {
            throw new TenonException("toMap has " + keys.size() + " keys but " + values.size() + " values");
        }
        Map<@Nullable Object, @Nullable Object> map = Containers.newMap();
        for (int i = 0; i < keys.size(); i++) {
            Containers.put(map, keys.get(i), values.get(i));
        }
        return map;
    }

    public static Map<?, ?> toMap(List<?> keys, @Nullable Object value) {
        return toMap(keys, Collections.nCopies(keys.size(), value));
    }
}
