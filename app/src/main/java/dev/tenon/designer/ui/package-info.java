/** Small parts that every panel uses: icons, widgets, FXML loading and number formats. */
@NullMarked
package dev.tenon.designer.ui;

import org.jspecify.annotations.NullMarked;
