/** The state behind the window: open graphs with their history, checks, previews and runs. It belongs to the UI thread. */
@NullMarked
package dev.tenon.designer.model;

import org.jspecify.annotations.NullMarked;
