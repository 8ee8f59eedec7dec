#include "app/cli/fgraph/invocation.h"

#include "storage/fgraph/copies/events.h"

#include <QFileInfo>

#include <iostream>
#include <sstream>

namespace skein::fgraph {

QString Invocation::databasePath() const
{
    if (has("--db"))
        return QFile::decodeName(word("--db").c_str());
    if (qEnvironmentVariableIsSet("FGRAPH_DB"))
        return qEnvironmentVariable("FGRAPH_DB");
    const QString current = QStringLiteral("facts.fgraph");
    const QString older = QStringLiteral("fgraph.db");
    const auto isTaken = [](const QString& name) { return QFileInfo::exists(name) || QFileInfo(name).isSymLink(); };
    if (!isTaken(older))
        return current;
    if (!isTaken(current))
        return older;
    if (!attempt([&] { return Database(current, {Access::Read}).latestTx(); }))
        fail(Fault::Format,
             "Both fgraph.db and facts.fgraph are here, and the second is not a database. Choose one with --db.");
    return current;
}

Database& Invocation::open(Access access)
{
    if (m_database)
        return *m_database;
    Settings settings{access, integer("--query-budget").value_or(defaultWorkBudget)};
    if (const char* budget = std::getenv("FGRAPH_QUERY_BUDGET"); budget && *budget && !has("--query-budget")) {
        if (!isIntegerWord(budget))
            throw UsageError("FGRAPH_QUERY_BUDGET must be an integer.");
        settings.workBudget = integerOf(budget);
    }
    if (const char* clock = std::getenv("FGRAPH_CLOCK"))
        settings.clock = integerOf(clock);
    if (const char* seed = std::getenv("FGRAPH_EVENT_SEED"))
        settings.eventSeed = seed;
    m_database = std::make_unique<Database>(databasePath(), settings);
    return *m_database;
}

View Invocation::view()
{
    const View newest(open(Access::Read));
    return has("--at") ? newest.at(integer("--at")) : newest;
}

Json Invocation::reference() const
{
    const std::string given = word("REF");
    return isIntegerWord(given) ? Json(integerOf(given)) : Json(given);
}

std::istream& Invocation::openFile(const std::string& path)
{
    if (path == "-")
        return std::cin;
    m_input = std::make_unique<std::ifstream>(path, std::ios::binary);
    m_input->peek();
    if (m_input->fail())
        fail(Fault::Io, "The file ", Json(path).brief(), " cannot be read.");
    m_input->clear();
    return *m_input;
}

std::istream& Invocation::input()
{
    const std::string given = word("INPUT");
    if (given == "-" || given.starts_with('@'))
        return openFile(given == "-" ? given : given.substr(1));
    m_input = std::make_unique<std::istringstream>(given);
    return *m_input;
}

std::string Invocation::wholeInput()
{
    std::istream& in = input();
    std::string whole;
    std::vector<char> chunk(65536);
    while (in.read(chunk.data(), std::streamsize(chunk.size())).gcount() > 0) {
        whole.append(chunk.data(), size_t(in.gcount()));
        if (whole.size() > maxInputBytes)
            fail(Fault::TooLarge, "The input is over 256 MiB. To add that much, use --batch-size.");
    }
    if (in.bad() || (word("INPUT").starts_with('@') && !isUtf8(whole)))
        fail(Fault::Io, "The input cannot be read as UTF-8.");
    return whole;
}

void Invocation::print(const Json& result) const
{
    writeBytes(std::cout, (has("--json") ? result.canonical() : result.indented()) + '\n');
}

} // namespace skein::fgraph
