package dev.tenon.cli;

import dev.tenon.jet.ClusterMember;
import dev.tenon.jet.Endpoint;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code tenon member}. */
final class MemberCommand implements Command {
    private static final int WATCH_MILLIS = 200;

    @Override
    public String name() {
        return "member";
    }

    @Override
    public void describe(CommandSpec spec) {
        spec.usageMessage()
                .description(
                        "Starts a cluster member, until Ctrl+C. It has no authentication: whoever reaches its port can run graphs as you.");
        spec.addOption(GraphOptions.option(
                "--bind", "HOST", String.class, "The address to listen on; by default " + Endpoint.LOOPBACK + "."));
        spec.addOption(GraphOptions.option("--port", "PORT", int.class, "By default " + Endpoint.DEFAULT_PORT + "."));
        spec.addOption(
                GraphOptions.option("--join", "HOST:PORT", String[].class, "Members to join, separated by commas.")
                        .toBuilder()
                        .splitRegex(",")
                        .build());
        EngineOptions.describe(spec);
    }

    @Override
    public int execute(ParseResult call, Console console) {
        Endpoint own = Endpoint.parse(call.matchedOptionValue("--bind", Endpoint.LOOPBACK) + ":"
                + call.matchedOptionValue("--port", Endpoint.DEFAULT_PORT));
        List<Endpoint> peers = Arrays.stream(call.matchedOptionValue("--join", new String[0]))
                .map(Endpoint::parse)
                .toList();
        ClusterMember member = ClusterMember.start(own, peers, EngineOptions.of(call, console));
        Runtime.getRuntime().addShutdownHook(new Thread(member::close));
        for (int size = 0;
                !Thread.currentThread().isInterrupted();
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(WATCH_MILLIS))) {
            if (size != member.clusterSize()) {
                size = member.clusterSize();
                console.message("Listening on " + member.address() + "; the cluster has " + size
                        + (size == 1 ? " member." : " members."));
            }
        }
        return Exit.DONE;
    }
}
