#include "tests/fuzz/targets.h"

#include "app/cli/fgraph/mcp.h"
#include "model/editing/table_clip.h"
#include "model/export/exporting.h"
#include "model/history/timeline.h"
#include "model/import/importing.h"
#include "model/story/files/story_import.h"
#include "storage/crystal/replication.h"
#include "storage/exchange/element_lines.h"
#include "storage/exchange/story/links.h"
#include "storage/exchange/story/story_files.h"
#include "storage/exchange/tables/mapping_file.h"
#include "storage/exchange/tables/zip_archive.h"
#include "storage/fgraph/copies/events.h"
#include "storage/fgraph/copies/snapshot.h"
#include "storage/fgraph/doctor/doctor.h"
#include "storage/fgraph/query/query.h"
#include "storage/fgraph/values/digest.h"
#include "storage/graph/graph_builder.h"
#include "storage/io/checksum.h"
#include "storage/wording.h"
#include "tests/support/put.h"

#include <QDirIterator>
#include <QtEndian>
#include <sstream>

namespace skein::fuzz {

QByteArray bytesAt(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

void putBytesAt(const QString& path, const QByteArray& bytes)
{
    QDir().mkpath(parentOf(path));
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal("Could not write %s", qUtf8Printable(path));
}

namespace {

template <class Outcome>
bool isAccepted(const Outcome& outcome)
{
    if (!outcome && outcome.error().message.isEmpty())
        qFatal("A refusal gives no cause.");
    return bool(outcome);
}

template <class Outcome>
void require(const Outcome& outcome, const char* promise)
{
    if (!outcome)
        qFatal("%s: %s", promise, qUtf8Printable(outcome.error().text()));
}

/// Whatever was read must be fit to dump, to read back and to export.
void useGraph(const SnapshotPtr& graph, const QString& scratch)
{
    std::string lines;
    require(writeElementLines(*graph, allKinds,
                              [&](std::string_view piece) {
                                  lines += piece;
                                  return Status();
                              }),
            "A graph can be dumped");
    const ExportFormat& format =
        ExportFormat::all()[(lines.size() + graph->count(Kind::Edge)) % ExportFormat::all().size()];
    require(parseElementLines(std::move(lines), "dump"), "A dump can be read");
    isAccepted(exportGraph({graph, {}}, format, StoreInfo{{}, 0, {}, scratch + "/store", {}}, scratch + "/exported"));
}

bool useChanges(ChangeSet changes, const QString& scratch)
{
    const SnapshotPtr empty = GraphBuilder().snapshot();
    if (!isAccepted(changes.resolveAgainst(*empty)))
        return false;
    useGraph(withChanges(empty, changes), scratch);
    return true;
}

Device deviceAt(const QString& appData)
{
    return {.appDataRoot = appData, .machineId = fileNameOf(appData)};
}

bool openStore(const QString& input, const QString& scratch)
{
    const QString path = QFile::exists(input + "/case.fgraph") ? input + "/case.fgraph" : input;
    const auto store = Store::open(path, {.device = deviceAt(scratch + "/ours"), .salvages = true});
    if (!isAccepted(store))
        return false;
    useGraph((*store)->snapshot(), scratch);
    const Timeline timeline = Timeline::of((*store)->snapshot(), Timeline::Bursts::Joined);
    for (const Revision& revision : timeline.revisions())
        timeline.summary(revision);
    isAccepted((*store)->check({}));

    ChangeSet edit;
    test::putNode(edit, "added", Content().set(keys::name(), Value::text("Added")));
    if (!isAccepted((*store)->commit(std::move(edit))) || !isAccepted((*store)->publish({})))
        return true;
    const auto reread = Store::open(path, {deviceAt(scratch + "/theirs")});
    require(reread, "A store that took an edit still opens");
    if (const SnapshotPtr graph = (*reread)->snapshot(); !graph->isLive(graph->find(Kind::Node, "added")))
        qFatal("A published edit is missing.");
    return true;
}

void resealCrystal(const QString& name, QByteArray& bytes)
{
    constexpr qsizetype header = 17;
    for (qsizetype at = 8; name.endsWith(u"wal.bin") && at + header <= bytes.size();) {
        const qsizetype size = header + qFromLittleEndian<quint32>(bytes.data() + at + header - 4);
        if (at + size + 4 > bytes.size())
            break;
        qToLittleEndian(crc32Of({bytes.data() + at, size_t(size)}), bytes.data() + at + size);
        at += size + 4;
    }
}

void resealMgraph(const QString& name, QByteArray& bytes)
{
    const qsizetype frame = 16 + (name.endsWith(u".idx") ? 24 : 20);
    if (bytes.size() < frame)
        return;
    std::string_view covered(bytes.data() + 16, size_t(bytes.size() - frame));
    if (name.endsWith(u"strings.seg")) {
        constexpr qsizetype footer = 40;
        const auto start = bytes.size() < footer ? ~quint64(0) : qFromLittleEndian<quint64>(bytes.cend() - footer);
        if (start > quint64(std::max<qsizetype>(bytes.size() - footer, 0)))
            return;
        covered = {bytes.data() + start, size_t(bytes.size() - footer) - start};
    }
    qToLittleEndian(crc32Of(covered), bytes.end() - 8);
}

void resealSnapshot(const QString&, QByteArray& bytes)
{
    using namespace fgraph;
    std::string sealed;
    int64_t receipts = 0;
    int64_t facts = 0;
    const auto seal = [&](const QByteArray& line) {
        Json record = Json::parse(line.toStdString());
        facts += record.find("fact") != nullptr;
        receipts += record.find("receipt") != nullptr;
        if (const Json& event = record["receipt"]["event_data"]; event.isObject())
            record.slot("receipt").set("event_hash", hexText(sha256(event.canonical())));
        if (record["fgraph"].is("end"))
            record = Json::object(
                {{"fgraph", "end"}, {"sha256", hexText(sha256(sealed))}, {"receipts", receipts}, {"facts", facts}});
        sealed += record.canonical() + '\n';
    };
    if (attempt([&] { std::ranges::for_each(bytes.trimmed().split('\n'), seal); }))
        bytes = QByteArray::fromStdString(sealed);
}

bool importWith(const QString& input, const QString& scratch, const SavedMapping* saved)
{
    const auto sheets = readSheets({input}, Extent::Whole, {});
    if (!isAccepted(sheets))
        return false;
    const auto mappings = saved ? saved->fitTo(*sheets) : proposeMappings(*sheets);
    if (!isAccepted(mappings))
        return false;
    const auto files = readImportFiles({input}, *sheets, *mappings);
    if (!isAccepted(files))
        return false;
    auto plan = ImportPlan::of(*GraphBuilder().snapshot(), *files, {});
    if (!isAccepted(plan))
        return false;
    if (!useChanges(std::move(plan->changes), scratch))
        qFatal("An import's plan cannot be committed.");
    return true;
}

bool importFile(const QString& input, const QString& scratch)
{
    return importWith(input, scratch, nullptr);
}

bool importMapped(const QString& input, const QString& scratch)
{
    const auto saved = SavedMapping::read(input + "/mapping.json");
    return isAccepted(saved) && importWith(input + "/table.csv", scratch, &*saved);
}

/// The input is the unpacked parts, since a changed zip file would only fail its checksums.
bool importWorkbook(const QString& input, const QString& scratch)
{
    std::vector<ZipMember> parts;
    for (QDirIterator found(input, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); found.hasNext();) {
        const QString path = found.next();
        parts.push_back({path.mid(input.size() + 1).toStdString(), 1,
                         [path](size_t) -> Result<std::string> { return bytesAt(path).toStdString() + ' '; }});
    }
    QByteArray zip;
    require(writeZip(parts,
                     [&](std::string_view piece) {
                         zip.append(piece.data(), qsizetype(piece.size()));
                         return Status();
                     },
                     {}),
            "Parts can be packed");
    putBytesAt(scratch + "/book.xlsx", zip);
    return importFile(scratch + "/book.xlsx", scratch);
}

bool pasteText(const QString& input, const QString& scratch)
{
    auto changes = pasteTable(*GraphBuilder().snapshot(), QString::fromUtf8(bytesAt(input)), {});
    return isAccepted(changes) && useChanges(std::move(*changes), scratch);
}

bool applyLines(const QString& input, const QString& scratch)
{
    auto lines = parseElementLines(bytesAt(input).toStdString(), input);
    return isAccepted(lines) && useChanges(std::move(lines->changes), scratch);
}

bool followStream(const QString& input, const QString& scratch)
{
    const auto follower = crystal::Follower::open(FileSystem::real(), scratch + "/follower");
    require(follower, "A follower can be made");
    return std::ranges::all_of(bytesAt(input).trimmed().split('\n'), [&](const QByteArray& line) {
        return isAccepted((*follower)->take(line.toStdString()));
    });
}

bool importStory(const QString& input, const QString& scratch)
{
    const auto stories = readStoryFiles({input});
    return isAccepted(stories) && std::ranges::all_of(*stories, [&](const StorySource& story) {
               isAccepted(writeStoryFiles(story));
               auto plan = StoryImport::of(*GraphBuilder().snapshot(), story, scratch, {});
               return isAccepted(plan) && useChanges(std::move(plan->changes), scratch);
           });
}

bool scanMarkup(const QString& input, const QString&)
{
    const std::string text = QString::fromUtf8(bytesAt(input)).toStdString();
    for (const Dialect dialect :
         {Dialect::Plain, Dialect::Harlowe, Dialect::SugarCube, Dialect::Chapbook, Dialect::Yarn}) {
        const Markup markup = Markup::of(text, dialect);
        countWords(markup.proseOf(text));
        for (const Link& link : markup.links) {
            markup.conditionOf(link, text);
            for (const TextSpan span : {link.target, link.whole, link.cut}) {
                if (span.begin > span.end || span.end > text.size())
                    qFatal("A link lies outside its text.");
            }
        }
    }
    return true;
}

/// A database in memory with a schema, values of every type and some history.
template <class Work>
bool withFacts(const Work& work)
{
    using namespace fgraph;
    Database database(":memory:", {.clock = 1'767'225'600'000'000, .eventSeed = "fuzz"});
    static const std::string events = bytesAt(SKEIN_FUZZ_SEEDS "/events/people.jsonl").toStdString();
    std::istringstream lines(events);
    applyEvents(database, lines);
    return isAccepted(attempt([&] { work(database); }));
}

bool runQuery(const QString& input, const QString&)
{
    using namespace fgraph;
    return withFacts([&](Database& database) {
        const Json text = Json::parse(bytesAt(input).toStdString());
        const Json arguments = text.find("in") ? Json::object({{"?least", 30}}) : Json::object();
        explain(View(database), text, arguments).canonical();
        query(View(database), text, arguments).canonical();
    });
}

bool serveMessages(const QString& input, const QString&)
{
    std::istringstream in(bytesAt(input).toStdString());
    std::ostringstream out;
    return withFacts([&](fgraph::Database& database) {
               fgraph::McpSession session{database, {}};
               fgraph::serveMcp(session, in, out);
           }) &&
           !out.str().contains(R"("isError":true)") && !out.str().contains(R"("error":)");
}

template <auto Read>
bool readIntoDatabase(const QString& input, const QString&)
{
    fgraph::Database database(":memory:");
    std::istringstream lines(bytesAt(input).toStdString());
    return isAccepted(fgraph::attempt([&] {
        Read(database, lines);
        fgraph::diagnose(database);
    }));
}

void applyAllEvents(fgraph::Database& database, std::istream& lines)
{
    fgraph::applyEvents(database, lines);
}

} // namespace

std::span<const Target> allTargets()
{
    static const std::vector<Target> targets = {
        {"folder", openStore},
        {"fgraph", openStore},
        {"crystal", openStore, resealCrystal},
        {"mgraph", openStore, resealMgraph},
        {"csv", importFile},
        {"mapping", importMapped},
        {"xlsx", importWorkbook},
        {"graphml", importFile},
        {"gexf", importFile},
        {"canvas", importFile},
        {"ftm", importFile},
        {"ted", importFile},
        {"paste", pasteText},
        {"lines", applyLines},
        {"stream", followStream},
        {"twee", importStory},
        {"html", importStory},
        {"yarn", importStory},
        {"markup", scanMarkup},
        {"datalog", runQuery},
        {"mcp", serveMessages},
        {"events", readIntoDatabase<applyAllEvents>},
        {"snapshot", readIntoDatabase<fgraph::restoreSnapshot>, resealSnapshot},
    };
    return targets;
}

} // namespace skein::fuzz
