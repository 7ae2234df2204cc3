/** What the designer fills in after an edit: a class for each kind of work. None uses JavaFX. */
@NullMarked
package dev.tenon.designer.chores;

import org.jspecify.annotations.NullMarked;
