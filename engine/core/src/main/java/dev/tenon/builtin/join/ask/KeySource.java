package dev.tenon.builtin.join.ask;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One connection to a source that answers per key. One background thread uses it at a time, and may block. */
public interface KeySource {
    /** For each key, its rows. Keys and rows hold values boxed as {@code Values} boxes them. */
    List<List<@Nullable Object[]>> ask(List<@Nullable Object[]> keys) throws Exception;

    /** Ends any call in progress and frees the connection. Any thread; it must not block. */
    void close();
}
