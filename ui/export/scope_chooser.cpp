#include "ui/export/scope_chooser.h"

#include "ui/widgets/plain_widgets.h"

#include <QButtonGroup>
#include <QRadioButton>

namespace skein {

Outlook Outlook::of(const Document& document, const CanvasView& canvas)
{
    const FramePtr& frame = canvas.frame();
    return {document.diff() ? document.diff()->after : document.graph(), document.layout().placement(),
            frame && !frame->scene->byImportance.empty() ? frame : nullptr, canvas.view()};
}

bool Outlook::has(Scope scope) const
{
    return scope == Scope::Everything || (scope == Scope::View ? canBeDrawn() : !view.selection.isEmpty());
}

Excerpt Outlook::excerpt(Scope scope, const Redaction& redaction) const
{
    Excerpt excerpt{graph, redaction, {}, placement};
    if (scope == Scope::Selection)
        excerpt.part = view.selection;
    if (scope != Scope::View)
        return excerpt;
    if (!frame->scene->diff)
        excerpt = {frame->scene->graph, redaction, {}, frame->scene->placement};
    std::vector<Index> nodes;
    const Scene& scene = *frame->scene;
    for (Index node = 0; node < scene.nodes.size(); ++node) {
        if (const SceneNode& drawn = scene.nodes[scene.drawnFor(node)];
            drawn.radius > 0 && view.camera.viewport().contains(view.camera.toScreen(drawn.at)))
            nodes.push_back(node);
    }
    excerpt.part = Selection(std::move(nodes), {});
    return excerpt;
}

PictureRequest Outlook::picture(Scope scope, const Redaction& redaction) const
{
    PictureRequest request{frame->scene->graph, frame->scene->placement, frame->scene->diff, redaction, view};
    request.view.pixelRatio = 2;
    if (scope == Scope::Selection)
        request.part = view.selection;
    if (scope != Scope::View) {
        request.view.camera.size = {1600, 1000};
        request.isFitted = request.isCropped = true;
    }
    return request;
}

ScopeChooser::ScopeChooser(const Outlook& outlook)
    : m_buttons(new QButtonGroup(this)), m_isSettled(outlook.view.selection.size() > 1)
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(plainLabel(tr("What"), "strong"));
    const std::initializer_list<std::tuple<Scope, const char*, QString>> choices = {
        {Scope::View, "scopeView", tr("What is in &view")},
        {Scope::Selection, "scopeSelection", tr("The &selection")},
        {Scope::Everything, "scopeEverything", tr("&Everything")}};
    for (const auto& [scope, name, text] : choices) {
        auto* button = new QRadioButton(text);
        button->setObjectName(name);
        button->setEnabled(outlook.has(scope));
        button->setChecked(scope == (m_isSettled ? Scope::Selection : Scope::Everything));
        m_buttons->addButton(button, int(scope));
        layout->addWidget(button);
    }
    connect(m_buttons, &QButtonGroup::idClicked, this, [this] {
        m_isSettled = true;
        emit changed();
    });
}

Scope ScopeChooser::scope() const
{
    return Scope(m_buttons->checkedId());
}

void ScopeChooser::suggest(Scope scope)
{
    if (QAbstractButton* button = m_buttons->button(int(scope)); !m_isSettled && button->isEnabled())
        button->setChecked(true);
}

} // namespace skein
