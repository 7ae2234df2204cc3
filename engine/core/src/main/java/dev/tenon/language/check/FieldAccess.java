package dev.tenon.language.check;

import dev.tenon.data.Schema;
import dev.tenon.language.tree.Node;

/** The fields of a port or a record variable, each as its column stores it. */
interface FieldAccess {
    Schema schema();

    Node read(int field);

    Node write(int field, Node stored);
}
