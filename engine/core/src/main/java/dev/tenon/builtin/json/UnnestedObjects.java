package dev.tenon.builtin.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Gives each object once for every element of one of its lists, with the element in the list's place. */
final class UnnestedObjects extends JsonObjects {
    private final JsonObjects objects;
    private final String list;

    private @Nullable JsonNode record;
    private @Nullable Place place;
    private Iterator<JsonNode> elements = Collections.emptyIterator();
    private boolean found;

    /** A member of an object. */
    private record Place(ObjectNode owner, String member) {}

    /** @param list its dotted name */
    UnnestedObjects(JsonObjects objects, String list) {
        super(objects.file);
        this.objects = objects;
        this.list = list;
    }

    /** Whether any object so far had the member. */
    boolean hasFoundList() {
        return found;
    }

    /** The object is valid only until the next call. */
    @Override
    @Nullable
    JsonNode next(boolean complete) throws IOException {
        if (!elements.hasNext()) {
            try {
                record = objects.next(complete);
            } finally {
                line = objects.line;
            }
            place = record == null ? null : find(record, list);
            found |= place != null;
            if (place != null && place.owner.get(place.member).isArray()) {
                elements = place.owner.get(place.member).elements();
                // An empty list leaves one row, which has none of the elements' fields.
                if (!elements.hasNext()) {
                    place.owner.remove(place.member);
                }
            }
        }
        if (place != null && elements.hasNext()) {
            place.owner.set(place.member, elements.next());
        }
        return record;
    }

    /** A dot may be part of a member's name, or lead into a nested object. */
    private static @Nullable Place find(JsonNode node, String name) {
        if (!(node instanceof ObjectNode object)) {
            return null;
        }
        Place place = object.has(name) ? new Place(object, name) : null;
        for (int dot = name.indexOf('.'); place == null && dot >= 0; dot = name.indexOf('.', dot + 1)) {
            place = find(object.path(name.substring(0, dot)), name.substring(dot + 1));
        }
        return place;
    }

    @Override
    public void close() throws IOException {
        objects.close();
    }
}
