package dev.tenon.language.library;

import java.util.function.IntUnaryOperator;

/** The functions on bits. */
public final class BitFunctions {
    private BitFunctions() {}

    public static int bitAnd(int a, int b) {
        return a & b;
    }

    public static long bitAnd(long a, long b) {
        return a & b;
    }

    public static byte[] bitAnd(byte[] a, byte[] b) {
        return each(Math.min(a.length, b.length), i -> a[i] & b[i]);
    }

    public static int bitOr(int a, int b) {
        return a | b;
    }

    public static long bitOr(long a, long b) {
        return a | b;
    }

    public static byte[] bitOr(byte[] a, byte[] b) {
        return each(Math.min(a.length, b.length), i -> a[i] | b[i]);
    }

    public static int bitXor(int a, int b) {
        return a ^ b;
    }

    public static long bitXor(long a, long b) {
        return a ^ b;
    }

    public static byte[] bitXor(byte[] a, byte[] b) {
        return each(Math.min(a.length, b.length), i -> a[i] ^ b[i]);
    }

    public static int bitNegate(int value) {
        return ~value;
    }

    public static int bitLShift(int value, int places) {
        return value << places;
    }

    public static int bitRShift(int value, int places) {
        return value >> places;
    }

    public static boolean bitIsSet(int value, int bit) {
        return (value & (1 << bit)) != 0;
    }

    public static int bitSet(int value, int bit, boolean on) {
        return on ? value | (1 << bit) : value & ~(1 << bit);
    }

    public static long bitNegate(long value) {
        return ~value;
    }

    public static long bitLShift(long value, long places) {
        return value << places;
    }

    public static long bitRShift(long value, long places) {
        return value >> places;
    }

    public static boolean bitIsSet(long value, int bit) {
        return (value & (1L << bit)) != 0;
    }

    public static long bitSet(long value, int bit, boolean on) {
        return on ? value | (1L << bit) : value & ~(1L << bit);
    }

    public static byte[] bitNegate(byte[] value) {
        return each(value.length, i -> ~value[i]);
    }

    private static byte[] each(int length, IntUnaryOperator value) {
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[i] = (byte) value.applyAsInt(i);
        }
        return bytes;
    }
}
