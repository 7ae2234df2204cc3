package dev.tenon.builtin.parquet;

import dev.tenon.builtin.files.Headers;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/**
 * A group or a column of a file's schema. Parquet stores only the leaves, and gives each of their values two levels
 * from which the nesting can be rebuilt.
 *
 * @param path the names from the top down to this node, with dots between them
 * @param definition the number of optional and repeated nodes on the path. A value with a lower definition level says
 *     that this node is absent
 * @param repetition the number of repeated nodes on the path. A value with this repetition level starts a further
 *     element of the innermost
 * @param column the position of the node's first leaf among all leaves
 */
record SchemaNode(
        SchemaElement element, String path, int definition, int repetition, int column, List<SchemaNode> children) {
    private static final int DEEPEST = 100;

    /** The root of a schema, which a footer lists depth first. */
    static SchemaNode tree(List<SchemaElement> elements) {
        TreeBuilder builder = new TreeBuilder(elements.iterator());
        SchemaElement root = builder.next();
        List<SchemaNode> children = builder.children(root, "", 0, 0, 0);
        if (builder.elements.hasNext()) {
            throw Unreadable.damaged("its schema is not valid");
        }
        if (children.isEmpty()) {
            throw new Unreadable("it has no columns");
        }
        return new SchemaNode(root, "", 0, 0, 0, children);
    }

    boolean isLeaf() {
        return children.isEmpty();
    }

    /** Whether this is a column with one value a row. */
    boolean isFlat() {
        return isLeaf() && repetition == 0;
    }

    boolean isRepeated() {
        return element.getRepetition_type() == FieldRepetitionType.REPEATED;
    }

    boolean isList() {
        return wrapsRepeated()
                && (element.getConverted_type() == ConvertedType.LIST
                        || (element.isSetLogicalType()
                                && element.getLogicalType().isSetLIST()));
    }

    boolean isMap() {
        return wrapsRepeated()
                && (element.getConverted_type() == ConvertedType.MAP
                        || element.getConverted_type() == ConvertedType.MAP_KEY_VALUE
                        || (element.isSetLogicalType()
                                && element.getLogicalType().isSetMAP()));
    }

    private boolean wrapsRepeated() {
        return children.size() == 1 && children.get(0).isRepeated();
    }

    List<SchemaNode> leaves() {
        return isLeaf()
                ? List.of(this)
                : children.stream().flatMap(child -> child.leaves().stream()).toList();
    }

    /** The nodes below this group that become one field each: columns, lists and maps, also those within structs. */
    List<SchemaNode> members() {
        List<SchemaNode> members = new ArrayList<>();
        for (SchemaNode child : children) {
            boolean whole = child.isLeaf() || child.isRepeated() || child.isList() || child.isMap();
            members.addAll(whole ? List.of(child) : child.members());
        }
        return members;
    }

    private static final class TreeBuilder {
        private final Iterator<SchemaElement> elements;
        private int leaves;

        TreeBuilder(Iterator<SchemaElement> elements) {
            this.elements = elements;
        }

        SchemaElement next() {
            if (!elements.hasNext()) {
                throw Unreadable.damaged("its schema is not valid");
            }
            return elements.next();
        }

        List<SchemaNode> children(SchemaElement group, String prefix, int definition, int repetition, int depth) {
            if (depth > DEEPEST || leaves > Headers.MAX_COLUMNS) {
                throw new Unreadable(
                        "it has more than " + Headers.MAX_COLUMNS + " columns or " + DEEPEST + " levels of nesting");
            }
            List<SchemaNode> children = new ArrayList<>();
            for (int i = 0; i < group.getNum_children(); i++) {
                SchemaElement child = next();
                boolean leaf = child.getNum_children() <= 0;
                if (!child.isSetRepetition_type() || (leaf && !child.isSetType())) {
                    throw Unreadable.damaged("its schema is not valid");
                }
                String path = prefix + child.getName();
                int defined = definition + (child.getRepetition_type() == FieldRepetitionType.REQUIRED ? 0 : 1);
                int repeated = repetition + (child.getRepetition_type() == FieldRepetitionType.REPEATED ? 1 : 0);
                int column = leaf ? leaves++ : leaves;
                children.add(new SchemaNode(
                        child,
                        path,
                        defined,
                        repeated,
                        column,
                        children(child, path + ".", defined, repeated, depth + 1)));
            }
            return children;
        }
    }
}
