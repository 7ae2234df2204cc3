package dev.tenon.language;

/** Which end of a component a port is on. */
public enum Side {
    INPUT,
    OUTPUT
}
