/** The forms for whatever is selected. A node's form is made from its component's declaration. */
@NullMarked
package dev.tenon.designer.inspector;

import org.jspecify.annotations.NullMarked;
