import java.io.File;
import org.gephi.graph.api.GraphController;
import org.gephi.graph.api.GraphModel;
import org.gephi.statistics.plugin.Modularity;
import org.gephi.statistics.plugin.PageRank;
import org.gephi.statistics.spi.Statistics;
import org.openide.util.Lookup;

/**
 * Prints the seconds that the Gephi toolkit takes for two measures of a file's graph, with default settings. Components
 * are left out: its recursion fails on the large graph.
 */
public class GephiAnalysis {
    public static void main(String[] arguments) throws Exception {
        GephiPeer.load(new File(arguments[0]));
        GraphModel graph = Lookup.getDefault().lookup(GraphController.class).getGraphModel();
        for (Statistics measure : new Statistics[] {new PageRank(), new Modularity()}) {
            long start = System.nanoTime();
            measure.execute(graph);
            System.out.printf("%s %.2f s%n", measure.getClass().getSimpleName(), (System.nanoTime() - start) / 1e9);
        }
        System.exit(0);
    }
}
