package dev.tenon.runtime;

import dev.tenon.data.Batch;
import dev.tenon.data.Schema;
import java.util.List;

/** Some rows of an edge. */
public record Sample(Schema schema, Batch rows) {
    public static Sample of(Schema schema, List<Batch> batches) {
        return new Sample(schema, batches.isEmpty() ? Batch.ofNulls(schema, 0) : Batch.concat(batches));
    }
}
