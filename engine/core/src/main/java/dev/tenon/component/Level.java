package dev.tenon.component;

/** How much a log line or a problem matters. */
public enum Level {
    INFO,
    WARNING,
    ERROR
}
