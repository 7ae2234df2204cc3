package dev.tenon.designer.model;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Tells listeners that something has changed; they then read what they need. */
public final class Signal {
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();

    public void listen(Runnable listener) {
        listeners.add(listener);
    }

    public void fire() {
        listeners.forEach(Runnable::run);
    }
}
