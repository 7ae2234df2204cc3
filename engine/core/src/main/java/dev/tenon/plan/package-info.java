/** A graph checked and bound: schemas resolved, code compiled, problems listed. */
@NullMarked
package dev.tenon.plan;

import org.jspecify.annotations.NullMarked;
