package dev.tenon.language.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.nio.charset.Charset;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions on bytes. */
public final class ByteFunctions {
    private ByteFunctions() {}

    public static int length(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }

    public static byte[] base64byte(String text) {
        return Base64.getMimeDecoder().decode(text);
    }

    public static String byte2base64(byte[] bytes, boolean wrap) {
        return (wrap ? Base64.getMimeEncoder(76, new byte[] {'\n'}) : Base64.getEncoder()).encodeToString(bytes);
    }

    public static String byte2hex(byte[] bytes, @Nullable String prefix) {
        return HexFormat.of().withPrefix(requireNonNullElse(prefix, "")).formatHex(bytes);
    }

    public static byte[] hex2byte(String text) {
        return HexFormat.of().parseHex(text, 0, text.length() & ~1);
    }

    public static String bits2str(byte[] bytes) {
        BitSet bits = BitSet.valueOf(bytes);
        return IntStream.range(0, 8 * bytes.length)
                .mapToObj(i -> bits.get(i) ? "1" : "0")
                .collect(Collectors.joining());
    }

    public static byte[] str2bits(String text) {
        BitSet bits = new BitSet();
        for (int i = 0; i < text.length(); i++) {
            bits.set(i, text.charAt(i) == '1');
        }
        return Arrays.copyOf(bits.toByteArray(), (text.length() + 7) / 8);
    }

    public static String byte2str(byte[] bytes, String charset) {
        return new String(bytes, charset(charset));
    }

    public static byte[] str2byte(String text, String charset) {
        return text.getBytes(charset(charset));
    }

    public static byte[] long2packDecimal(long value) {
        String digits = Long.toString(value).replace("-", "") + (value < 0 ? "d" : "c");
        return HexFormat.of().parseHex(digits.length() % 2 == 0 ? digits : "0" + digits);
    }

    public static long packDecimal2long(byte[] bytes) {
        long value = 0;
        for (int i = 0; i < 2 * bytes.length; i++) {
            int digit = (bytes[i / 2] >> (i % 2 == 0 ? 4 : 0)) & 15;
            if (digit > 9) {
                return digit == 0xB || digit == 0xD ? -value : value;
            }
            value = Math.addExact(Math.multiplyExact(value, 10), digit);
        }
        return value;
    }

    public static byte[] md5(String text) {
        return md5(text.getBytes(UTF_8));
    }

    public static byte[] md5(byte[] bytes) {
        return digest("MD5", bytes);
    }

    public static byte[] sha(String text) {
        return sha(text.getBytes(UTF_8));
    }

    public static byte[] sha(byte[] bytes) {
        return digest("SHA-1", bytes);
    }

    public static byte[] sha256(String text) {
        return sha256(text.getBytes(UTF_8));
    }

    public static byte[] sha256(byte[] bytes) {
        return digest("SHA-256", bytes);
    }

    static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new TenonException("there is no character set " + Values.quoted(name), e);
        }
    }

    private static byte[] digest(String algorithm, byte[] bytes) {
        try {
            return MessageDigest.getInstance(algorithm).digest(bytes);
        } catch (NoSuchAlgorithmException e) {
            throw new TenonException("this Java runtime has no " + algorithm, e);
        }
    }
}
