/** Runs a plan on a Hazelcast Jet cluster, with the operators of the embedded engine. */
@NullMarked
package dev.tenon.jet;

import org.jspecify.annotations.NullMarked;
