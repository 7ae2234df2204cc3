package dev.tenon.language.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.language.machine.Machine;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The functions on paths and URLs. They work on the text alone, and open nothing. */
public final class PathFunctions {
    private static final Pattern URL_PARTS = Pattern.compile(
            "(?<scheme>[a-zA-Z][a-zA-Z0-9+.-]++):(?://(?:(?<user>[^/?#]*)@)?(?<host>\\[[^]]*+]|[^:/?#]*+)(?::(?<port>\\d{1,9})?)?(?=[/?#]|$)|(?=/(?!/)))"
                    + "(?<path>[^?#]*+)(?:\\?(?<query>[^#]*+))?(?:#(?<ref>.*+))?");
    private static final Pattern ROOT = Pattern.compile("^(?:[a-zA-Z][a-zA-Z0-9+.-]*+:)?/*+");

    private PathFunctions() {}

    public static String getFileName(String path) {
        return path.substring(getFilePath(path).length());
    }

    public static String getFileNameWithoutExtension(String path) {
        String name = getFileName(path);
        return name.contains(".") ? name.substring(0, name.lastIndexOf('.')) : name;
    }

    public static String getFileExtension(String path) {
        String name = getFileName(path);
        return name.contains(".") ? name.substring(name.lastIndexOf('.') + 1) : "";
    }

    public static String getFilePath(String path) {
        String forward = path.replace('\\', '/');
        return forward.substring(0, forward.lastIndexOf('/') + 1);
    }

    public static @Nullable String normalizePath(String path) {
        String forward = path.replace('\\', '/');
        String rest = ROOT.matcher(forward).replaceFirst("");
        Deque<String> steps = new ArrayDeque<>();
        boolean folder = false;
        for (String step : rest.split("/", -1)) {
            folder = step.isEmpty() || step.equals(".") || step.equals("..");
            if (!folder) {
                steps.add(step);
            } else if (step.equals("..") && steps.pollLast() == null) {
                return null;
            }
        }
        return forward.substring(0, forward.length() - rest.length())
                + String.join("/", steps)
                + (folder && !steps.isEmpty() ? "/" : "");
    }

    public static String toAbsolutePath(Machine machine, String path) {
        return isUrl(path)
                ? path
                : machine.resources()
                        .projectFolder()
                        .resolve(path)
                        .toAbsolutePath()
                        .normalize()
                        .toString()
                        .replace('\\', '/');
    }

    public static String toProjectUrl(Machine machine, String path) {
        return isUrl(path) ? path : "file:" + toAbsolutePath(machine, path);
    }

    public static String resolveParams(Machine machine, String text, boolean decodeEscapes) {
        String resolved = machine.resources().resolveParameters(text);
        return decodeEscapes
                ? Pattern.compile("\\\\[nrtfb\\\\\"']")
                        .matcher(resolved)
                        .replaceAll(escape ->
                                Matcher.quoteReplacement(escape.group().translateEscapes()))
                : resolved;
    }

    public static boolean isUrl(@Nullable String text) {
        return part(text, "scheme") != null;
    }

    public static @Nullable String getUrlProtocol(String url) {
        return part(url, "scheme");
    }

    public static @Nullable String getUrlUserInfo(String url) {
        return part(url, "user");
    }

    public static @Nullable String getUrlHost(String url) {
        return part(url, "host");
    }

    public static @Nullable String getUrlPath(String url) {
        return part(url, "path");
    }

    public static @Nullable String getUrlQuery(String url) {
        return part(url, "query");
    }

    public static @Nullable String getUrlRef(String url) {
        return part(url, "ref");
    }

    public static int getUrlPort(@Nullable String url) {
        String port = part(url, "port");
        return port == null ? -2 : port.isEmpty() ? -1 : Integer.parseInt(port);
    }

    public static String escapeUrl(String url) {
        if (!isUrl(url)) {
            throw new TenonException(Values.quoted(url) + " is not a URL");
        }
        return percentEncoded(url, "-_.!~*'();/?:@&=+$,#[]");
    }

    public static String encodeURIComponent(String text) {
        return percentEncoded(text, "-_.!~*'()");
    }

    public static String unescapeUrl(String url) {
        return URLDecoder.decode(url.replace("+", "%2B"), UTF_8);
    }

    public static String escapeUrlFragment(String text, String charset) {
        return URLEncoder.encode(text, ByteFunctions.charset(charset));
    }

    public static String unescapeUrlFragment(String text, String charset) {
        return URLDecoder.decode(text, ByteFunctions.charset(charset));
    }

    private static String percentEncoded(String text, String allowed) {
        StringBuilder encoded = new StringBuilder();
        for (byte unit : text.getBytes(UTF_8)) {
            boolean plain = unit > 0 && (Character.isLetterOrDigit(unit) || allowed.indexOf(unit) >= 0);
            encoded.append(
                    plain
                            ? Character.toString(unit)
                            : "%" + HexFormat.of().withUpperCase().toHexDigits(unit));
        }
        return encoded.toString();
    }

    private static @Nullable String part(@Nullable String url, String name) {
        Matcher parts = URL_PARTS.matcher(requireNonNullElse(url, ""));
        return parts.matches() ? requireNonNullElse(parts.group(name), "") : null;
    }
}
