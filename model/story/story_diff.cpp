#include "model/story/story_diff.h"

#include "model/display/display_text.h"
#include "model/editing/text_diff.h"
#include "model/history/diff_report.h"
#include "model/history/moment.h"
#include "model/story/files/source_record.h"
#include "model/story/linking.h"
#include "storage/wording.h"

namespace skein {

namespace {

bool isInPlay(const Story::Passage* passage)
{
    return passage && (passage->isReachable || passage->isSpecial);
}

template <class Visit>
void forEachTargetOf(const Story& story, const Story::Passage& passage, const Visit& visit)
{
    for (const Link& link : passage.markup->links) {
        for (const Index target : story.targetsOf(passage, link))
            visit(target);
    }
}

QString linkTextOf(const Story& story, Index from, Index to)
{
    const Story::Passage& passage = *story.passageAt(from);
    for (const Link& link : passage.markup->links) {
        if (std::ranges::contains(story.targetsOf(passage, link), to))
            return onOneLine(toQString(link.whole.in(passage.text)));
    }
    return {};
}

std::set<std::string_view> brokenNamesIn(const Story& story, const Story::Passage* passage)
{
    std::set<std::string_view> names;
    for (const Link& link : passage ? std::span(passage->markup->links) : std::span<const Link>()) {
        if (story.isBroken(*passage, link))
            names.insert(link.name);
    }
    return names;
}

Fields liveFieldsOf(const Snapshot& graph, ElementRef element)
{
    return Fields::of(graph, element.kind, graph.liveVersion(element));
}

QString textFieldOf(const Fields& fields, Name key)
{
    return toQString(fields[key].value_or(Value()).view().text());
}

/// "12 words added, 3 removed", of those that the player reads.
QString wordChangeText(const Story::Passage& before, const Story::Passage& after)
{
    const auto [gone, come] = compareWords(toQString(before.markup->proseOf(before.text)).simplified(),
                                           toQString(after.markup->proseOf(after.text)).simplified());
    const auto wordsIn = [](const std::vector<TextRun>& runs) {
        size_t words = 0;
        for (const TextRun& run : runs)
            words += run.differs ? countWords(run.text.toStdString()) : 0;
        return words;
    };
    const size_t added = wordsIn(come);
    const size_t removed = wordsIn(gone);
    if (added == 0)
        return removed == 0 ? QObject::tr("markup, spacing or punctuation")
                            : counted(removed, QObject::tr("%1 word removed"), QObject::tr("%1 words removed"));
    const QString text = counted(added, QObject::tr("%1 word added"), QObject::tr("%1 words added"));
    return removed == 0 ? text : QObject::tr("%1, %2 removed").arg(text, groupedNumber(removed));
}

/// Puts an ellipsis for each stretch of paragraphs that is far from any change.
void keepOnlyChangedText(Fields& left, Fields& right)
{
    const std::array sides{textFieldOf(left, keys::text()).split(u'\n'), textFieldOf(right, keys::text()).split(u'\n')};
    std::array<QStringList, 2> kept;
    qsizetype done = 0;
    const auto addUnchanged = [&](qsizetype end, bool followsChange, bool leadsToChange) {
        QStringList lines = sides[0].mid(done, end - done);
        if (lines.size() > followsChange + leadsToChange + 1)
            lines = lines.mid(0, followsChange) << QStringLiteral("…") << lines.mid(lines.size() - leadsToChange);
        for (QStringList& side : kept)
            side << lines;
    };
    const std::vector<Hunk> hunks = hunksBetween(sides[0], sides[1]);
    if (hunks.empty())
        return;
    for (const Hunk& hunk : hunks) {
        addUnchanged(hunk.begin, &hunk != hunks.data(), true);
        kept[0] << sides[0].mid(hunk.begin, hunk.end - hunk.begin);
        kept[1] << sides[1].mid(hunk.otherBegin, hunk.otherEnd - hunk.otherBegin);
        done = hunk.end;
    }
    addUnchanged(sides[0].size(), true, false);
    left.set(keys::text(), Value::text(kept[0].join(u'\n').toStdString()));
    right.set(keys::text(), Value::text(kept[1].join(u'\n').toStdString()));
}

QString passageChangesOf(const Diff& diff, ElementRef element, bool isMove)
{
    std::array sides{liveFieldsOf(*diff.before, element), liveFieldsOf(*diff.after, element)};
    const std::vector<Name> differing = sides[0].differencesFrom(sides[1]);
    const bool isChange = sides[0].exists() && sides[1].exists();
    if (isChange)
        keepOnlyChangedText(sides[0], sides[1]);
    for (const size_t side : {0U, 1U}) {
        const Fields whole = sides[side];
        for (const auto& [key, value] : whole.all()) {
            if (key == fields::labels() || (key == keys::position()) != isMove ||
                std::count(differing.begin(), differing.end(), key) == 0)
                sides[side].set(key, {});
            else if (key.text() == "start" && element.kind == Kind::Property)
                sides[side].set(
                    key,
                    Value::text(
                        displayName(*diff.joined, diff.joined->find(Kind::Node, value.view().text())).toStdString()));
        }
    }
    return sideBySide(*diff.joined, sides[0], sides[1], diff.beforeTitle, diff.afterTitle);
}

} // namespace

StoryDiffPtr StoryDiff::of(DiffPtr diff, const Story* known)
{
    const auto made = std::make_shared<StoryDiff>();
    made->after = Story::of(diff->after, known);
    made->before = Story::of(diff->before, made->after.get());
    made->diff = std::move(diff);
    made->findCutOff();
    made->findLinkChanges();
    made->sortElements();
    made->findDetails();
    made->addHeadings();
    return made;
}

void StoryDiff::findCutOff()
{
    const auto isLost = [&](Index node) {
        return isInPlay(before->passageAt(node)) && !isInPlay(after->passageAt(node));
    };
    std::map<Index, Index> cutOf;
    std::vector<Index> open;
    const auto cutAt = [&](Index target) -> Cut& {
        const auto [known, isNew] = cutOf.try_emplace(target, Index(cuts.size()));
        if (isNew) {
            cuts.push_back({target, {}});
            open.push_back(target);
        }
        return cuts[known->second];
    };
    for (const Story::Passage& passage : before->passages()) {
        if (isLost(passage.node) && (passage.isSpecial || passage.isEntry || passage.node == before->start()))
            cutAt(passage.node);
        if (!isInPlay(&passage) || isLost(passage.node))
            continue;
        forEachTargetOf(*before, passage, [&](Index target) {
            if (!isLost(target))
                return;
            if (std::vector<Index>& sources = cutAt(target).sources; sources.empty() || sources.back() != passage.node)
                sources.push_back(passage.node);
        });
    }
    // Each of the others was reached through the nearest of those.
    for (size_t next = 0; next < open.size(); ++next) {
        const Index node = open[next];
        const auto follow = [&](Index target) {
            if (isLost(target) && cutOf.try_emplace(target, cutOf[node]).second)
                open.push_back(target);
        };
        forEachTargetOf(*before, *before->passageAt(node), follow);
        std::ranges::for_each(before->named(before->passageAt(node)->name), follow);
        if (after->passageAt(node))
            items.push_back({Topic::CutOff, {Kind::Node, node}, {}, cutOf[node]});
    }
    std::vector<QString> firstCauses(cuts.size());
    std::transform(cuts.begin(), cuts.end(), firstCauses.begin(), [&](const Cut& cut) {
        const QStringList causes = causesOf(cut);
        return causes.size() == 1
                   ? causes[0]
                   : QObject::tr("%1, and %2")
                         .arg(causes[0], counted(size_t(causes.size() - 1), QObject::tr("%1 more link is gone"),
                                                 QObject::tr("%1 more links are gone")));
    });
    for (Item& item : items)
        item.detail = firstCauses[item.cut];
}

QStringList StoryDiff::causesOf(const Cut& cut) const
{
    const Story::Passage& was = *before->passageAt(cut.target);
    const Story::Passage* is = after->passageAt(cut.target);
    const QString name = inQuotes(is ? is->name : was.name);
    if (!is)
        return {QObject::tr("%1 was deleted").arg(name)};
    if (cut.sources.empty())
        return {(was.node == before->start() ? QObject::tr("The story no longer starts at %1")
                                             : QObject::tr("%1 is no longer a way in"))
                    .arg(name)};
    QStringList causes;
    for (const Index node : cut.sources) {
        const Story::Passage* source = after->passageAt(node);
        const bool keepsOldName =
            is->name != was.name &&
            std::ranges::any_of(source->markup->links, [&](const Link& link) { return link.name == was.name; });
        causes << (keepsOldName ? QObject::tr("%1 still links to the old name of %2")
                                : QObject::tr("%1 no longer links to %2"))
                      .arg(inQuotes(source->name), name);
    }
    return causes;
}

void StoryDiff::findLinkChanges()
{
    for (const Story::Passage& passage : after->passages()) {
        const Story::Passage* was = before->passageAt(passage.node);
        if (was && !isInPlay(was) && passage.isReachable)
            items.push_back({Topic::Reconnected, {Kind::Node, passage.node}, QObject::tr("A route now leads here")});
        const auto known = brokenNamesIn(*before, was);
        QStringList names;
        for (const std::string_view name : brokenNamesIn(*after, &passage)) {
            if (!known.contains(name))
                names << inQuotes(name);
        }
        if (!names.isEmpty())
            items.push_back({Topic::Broken,
                             {Kind::Node, passage.node},
                             QObject::tr("No passage is called %1").arg(names.join(QObject::tr(" or ")))});
    }
}

void StoryDiff::sortElements()
{
    // Counting words takes a comparison each, which a rewrite of a whole long story does not repay.
    constexpr size_t mostCounted = 500;
    const bool countsWords = diff->tally(Mark::Changed, Kind::Node) <= mostCounted;
    for (const ElementRef element : diff->elements) {
        const Snapshot& graph = diff->sideWith(element);
        if (element.kind == Kind::Edge && isLinkEdge(graph, graph.version(element)))
            continue;
        const Story::Passage* was = element.kind == Kind::Node ? before->passageAt(element.index) : nullptr;
        const Story::Passage* is = element.kind == Kind::Node ? after->passageAt(element.index) : nullptr;
        if (!was || !is) {
            const QString words = was || is
                                      ? counted((is ? is : was)->words, QObject::tr("%1 word"), QObject::tr("%1 words"))
                                      : QString();
            const bool isAdrift = is && !isInPlay(is) && !after->entries().empty();
            items.push_back({is    ? Topic::Added
                             : was ? Topic::Removed
                                   : Topic::Other,
                             element, isAdrift ? QObject::tr("%1; no route leads here").arg(words) : words});
            continue;
        }
        const std::array sides{liveFieldsOf(*diff->before, element), liveFieldsOf(*diff->after, element)};
        QStringList changes;
        for (const Name field : sides[1].differencesFrom(sides[0])) {
            if (field == keys::position())
                items.push_back(
                    {Topic::Moved, element,
                     sides[0][field] && sides[1][field]
                         ? QObject::tr("From %1 to %2").arg(textFieldOf(sides[0], field), textFieldOf(sides[1], field))
                     : sides[1][field] ? QObject::tr("Given a place")
                                       : QObject::tr("Lost its place")});
            else if (field == keys::name())
                changes.prepend(QObject::tr("renamed from %1").arg(inQuotes(was->name)));
            else
                changes << (field == keys::text() && countsWords ? wordChangeText(*was, *is) : displayKey(field));
        }
        if (const QString detail = changes.join(u"; "); !detail.isEmpty())
            items.push_back({Topic::Changed, element, detail.left(1).toUpper() + detail.mid(1)});
    }
}

void StoryDiff::findDetails()
{
    std::set<ElementRef> properties;
    for (const SnapshotPtr& side : {diff->before, diff->after}) {
        forEachStoreProperty(*side, storyCodePrefix,
                             [&](ElementRef code, std::string_view) { properties.insert(code); });
        if (before->exists() && after->exists())
            properties.insert(side->find(Kind::Property, StoryFacts::key));
    }
    for (const ElementRef property : properties) {
        const std::array sides{liveFieldsOf(*diff->before, property), liveFieldsOf(*diff->after, property)};
        QStringList names;
        for (const Name field : sides[1].differencesFrom(sides[0]))
            names << displayKey(field);
        if (!names.isEmpty())
            items.push_back({Topic::Details, property,
                             !sides[0].exists()   ? QObject::tr("Added")
                             : !sides[1].exists() ? QObject::tr("Removed")
                                                  : QObject::tr("Changed: %1").arg(names.join(u", "))});
    }
}

void StoryDiff::addHeadings()
{
    for (const Item& item : items)
        ++m_counts[size_t(item.topic)];
    std::vector<Item> headings;
    for (size_t topic = 0; topic < m_counts.size(); ++topic) {
        if (m_counts[topic] > 0)
            headings.push_back({Topic(topic)});
    }
    items.insert(items.begin(), headings.begin(), headings.end());
    std::stable_sort(items.begin(), items.end(), [](const Item& a, const Item& b) { return a.topic < b.topic; });
}

QString StoryDiff::summary() const
{
    QStringList parts;
    for (const auto& [topic, phrase] : {std::pair(Topic::Changed, QObject::tr("%1 changed")),
                                        {Topic::Added, QObject::tr("%1 added")},
                                        {Topic::Removed, QObject::tr("%1 removed")},
                                        {Topic::Moved, QObject::tr("%1 moved")},
                                        {Topic::CutOff, QObject::tr("%1 cut off")},
                                        {Topic::Reconnected, QObject::tr("%1 reconnected")}}) {
        if (count(topic) > 0)
            parts << phrase.arg(parts.isEmpty() ? countedPassages(count(topic)) : groupedNumber(count(topic)));
    }
    return parts.isEmpty() ? QObject::tr("No passage changed") : parts.join(u", ");
}

QString StoryDiff::titleOf(const Item& item) const
{
    static constexpr std::array headings = {QT_TRANSLATE_NOOP("QObject", "Cut off"),
                                            QT_TRANSLATE_NOOP("QObject", "Links newly broken"),
                                            QT_TRANSLATE_NOOP("QObject", "Changed"),
                                            QT_TRANSLATE_NOOP("QObject", "Added"),
                                            QT_TRANSLATE_NOOP("QObject", "Removed"),
                                            QT_TRANSLATE_NOOP("QObject", "Reconnected"),
                                            QT_TRANSLATE_NOOP("QObject", "The story as a whole"),
                                            QT_TRANSLATE_NOOP("QObject", "Cast and other changes"),
                                            QT_TRANSLATE_NOOP("QObject", "Moved")};
    if (!item.element)
        return QStringLiteral("%1 (%2)").arg(QObject::tr(headings.at(size_t(item.topic))),
                                             groupedNumber(count(item.topic)));
    if (item.topic != Topic::Details)
        return displayName(diff->sideWith(item.element), item.element);
    const std::string_view name =
        passageName((diff->after->isLive(item.element) ? diff->after : diff->before)->content(item.element));
    return name.empty() ? QObject::tr("Title, start and format") : toQString(name);
}

std::vector<Index> StoryDiff::nodesOf(const Item& item) const
{
    std::vector<Index> nodes;
    if (item.element && item.element.kind == Kind::Node)
        nodes.push_back(item.element.index);
    if (item.cut != noIndex) {
        nodes.push_back(cuts[item.cut].target);
        nodes.insert(nodes.end(), cuts[item.cut].sources.begin(), cuts[item.cut].sources.end());
    }
    return nodes;
}

QString StoryDiff::describe(const Item& item) const
{
    const auto paragraph = [](const QString& text) { return "<p>" + text.toHtmlEscaped() + "</p>"; };
    if (!item.element)
        return {};
    if (item.topic == Topic::Other)
        return sideBySide(*diff, item.element);
    if (item.topic == Topic::Added || item.topic == Topic::Removed) {
        constexpr size_t longest = 200'000;
        const std::string_view text =
            (item.topic == Topic::Added ? after : before)->passageAt(item.element.index)->text;
        return "<p><b>" + titleOf(item).toHtmlEscaped() + "</b></p><p style='white-space:pre-wrap'>" +
               toQString(text.substr(0, longest)).toHtmlEscaped() + "</p>";
    }
    if (item.topic != Topic::CutOff) {
        const bool isConsequence = item.topic == Topic::Broken || item.topic == Topic::Reconnected;
        return (isConsequence ? paragraph(item.detail + u'.') : QString()) +
               (isConsequence && diff->markOf(item.element) == Mark::None
                    ? QString()
                    : passageChangesOf(*diff, item.element, item.topic == Topic::Moved));
    }
    constexpr size_t mostShown = 5;
    const Cut& cut = cuts[item.cut];
    const QString name = inQuotes(titleOf(item));
    QString html = paragraph(cut.target == item.element.index
                                 ? QObject::tr("No route leads to %1 any more.").arg(name)
                                 : QObject::tr("No route leads to %1 any more. It was reached through %2.")
                                       .arg(name, inQuotes(before->passageAt(cut.target)->name)));
    const QStringList causes = causesOf(cut);
    for (size_t at = 0; at < size_t(causes.size()); ++at) {
        const QString link = at < cut.sources.size() ? linkTextOf(*before, cut.sources[at], cut.target) : QString();
        html += "<p><b>" + causes[qsizetype(at)].toHtmlEscaped() + ".</b>" +
                (link.isEmpty() ? QString() : "<br>" + QObject::tr("The link was %1").arg(link).toHtmlEscaped()) +
                "</p>";
    }
    for (const Index node : std::span(cut.sources).first(std::min(cut.sources.size(), mostShown))) {
        if (const ElementRef source{Kind::Node, node}; diff->markOf(source) == Mark::Changed)
            html += "<hr>" + paragraph(QObject::tr("The changes to %1:").arg(inQuotes(after->passageAt(node)->name))) +
                    passageChangesOf(*diff, source, false);
    }
    return html;
}

} // namespace skein
