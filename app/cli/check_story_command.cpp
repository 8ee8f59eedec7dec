#include "app/cli/command_line.h"
#include "model/story/checking/checks.h"
#include "storage/wording.h"

namespace skein::cli {

namespace {

Json findingAsJson(const StoryChecks& checks, const StoryFinding& finding)
{
    const Story& story = *checks.story;
    Json json = {{"code", finding.codeName()},
                 {"severity", finding.isFault() ? "warning" : "note"},
                 {"passage", story.passageAt(finding.passage)->name},
                 {"id", story.graph()->id({Kind::Node, finding.passage})},
                 {"message", checks.messageOf(finding).toStdString()},
                 {"advice", checks.adviceOn(finding).toStdString()}};
    if (finding.line > 0)
        json["line"] = finding.line;
    if (!finding.subject.empty())
        json[finding.code == StoryFinding::Code::UnsetVariable ? "variable" : "target"] = finding.subject;
    for (size_t at = 0; finding.code == StoryFinding::Code::Loop && at < finding.others.size(); ++at)
        json["passages"].push_back(story.passageAt(finding.others[at])->name);
    return json;
}

Status runCheckStory(CommandLine& commands, const std::string& path)
{
    SKEIN_LET(store, commands.open(path));
    const StoryPtr story = Story::of(store->snapshot());
    if (!story->exists())
        return Error{ErrorCode::Unsupported,
                     QObject::tr("It holds no story. Import a Twee, Twine or Yarn file into it first."),
                     store->info().path};
    const StoryChecks checks = StoryChecks::of(story);
    commands.setExitStatus(checks.faultCount() == 0 ? 0 : exitFindings);
    if (commands.wantsJson()) {
        size_t links = 0;
        for (const Story::Passage& passage : story->passages()) {
            links += size_t(std::ranges::count_if(
                passage.markup->links, [&](const Link& link) { return !story->targetsOf(passage, link).empty(); }));
        }
        Json result = {{"passages", story->passages().size()},
                       {"links", links},
                       {"reachable", std::ranges::count(story->passages(), true, &Story::Passage::isReachable)},
                       {"words", story->wordCount()},
                       {"findings", Json::array()}};
        for (const StoryFinding& finding : checks.findings)
            result["findings"].push_back(findingAsJson(checks, finding));
        return CommandLine::printJson(result);
    }
    for (const StoryFinding& finding : checks.findings) {
        SKEIN_TRY(CommandLine::printLine(
            QStringLiteral("%1: %2 %3")
                .arg(toQString(finding.codeName()), checks.messageOf(finding), checks.adviceOn(finding))));
    }
    return checks.faultCount() > 0 ? Status() : CommandLine::printLine(QObject::tr("Nothing is wrong."));
}

} // namespace

void addCheckStoryCommand(CommandLine& commands)
{
    commands.add("check-story", "List broken links, unreachable passages, dead ends and the like", describeStore,
                 runCheckStory);
}

} // namespace skein::cli
