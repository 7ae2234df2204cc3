package dev.tenon.plan;

import dev.tenon.data.Batch;
import dev.tenon.data.Field;
import dev.tenon.data.FieldPairing;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.data.text.Converter;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Fits the records that a node gives to the metadata on its edge. Fields keep their places, and may get new names. */
final class SchemaFit {
    private SchemaFit() {}

    /** Why the records cannot fit, if so. */
    static Optional<String> fault(Schema given, Schema declared) {
        if (given.size() != declared.size()) {
            return Optional.of("has " + declared.size() + " fields, but the node gives " + given.size() + ": "
                    + String.join(", ", given.names()) + ". A MAP after the node can drop or add fields");
        }
        FieldPairing pairing = FieldPairing.withMetadata(given, declared.fields());
        if (pairing.isReordered()) {
            return Optional.of("has the node's fields in another order, which would put values under the wrong names;"
                    + " the node gives " + String.join(", ", given.names()));
        }
        if (pairing.movesNames()) {
            return Optional.of("does not fit, since " + pairing.describeMoves("the node", "the metadata")
                    + ". A MAP after the node can move or rename fields");
        }
        for (int i = 0; i < given.size(); i++) {
            Field source = given.field(i);
            Field target = declared.field(i);
            if (source.type() != target.type() && !target.holdsColumnOf(source)) {
                return Optional.of("declares field " + (i + 1) + ", " + Values.quoted(target.name()) + ", as "
                        + target.typeName() + ", but the node gives " + Values.quoted(source.name()) + " there, as "
                        + source.typeName());
            }
        }
        return Optional.empty();
    }

    static UnaryOperator<Batch> conversion(Schema given, Schema declared) {
        for (int i = 0; i < given.size(); i++) {
            if (!declared.field(i).holdsColumnOf(given.field(i))) {
                return Converter.byField(
                        given, declared, IntStream.range(0, given.size()).toArray());
            }
        }
        return UnaryOperator.identity();
    }
}
