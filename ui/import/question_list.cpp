#include "ui/import/question_list.h"

#include "ui/action_registry.h"
#include "ui/import/choice_box.h"
#include "ui/widgets/plain_widgets.h"

#include <QBoxLayout>
#include <QRadioButton>

namespace skein {

namespace {

QFrame* questionFrame(const QuestionList::Question& question, Qt::Orientation orientation)
{
    constexpr qsizetype mostButtons = 3;
    auto* frame = new QFrame;
    frame->setProperty("banner", "warning");
    auto* layout =
        new QBoxLayout(orientation == Qt::Horizontal ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom, frame);
    layout->setContentsMargins(10, 6, 10, 6);
    layout->setSpacing(orientation == Qt::Horizontal ? 12 : 3);
    layout->addWidget(wrappedLabel(question.text), 1);
    if (question.answers.size() > mostButtons) {
        auto* box = new ChoiceBox("answers", question.text);
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        box->addItems(question.answers);
        box->setCurrentIndex(question.chosen.value_or(-1));
        QObject::connect(box, &QComboBox::activated, frame, question.choose);
        layout->addWidget(box);
        return frame;
    }
    for (int answer = 0; answer < question.answers.size(); ++answer) {
        auto* button = new QRadioButton(withoutMnemonics(question.answers[answer]));
        button->setChecked(question.chosen == answer);
        QObject::connect(button, &QRadioButton::clicked, frame, [choose = question.choose, answer] { choose(answer); });
        layout->addWidget(button);
    }
    return frame;
}

} // namespace

QuestionList::QuestionList(const char* name, Qt::Orientation answers) : m_orientation(answers)
{
    setObjectName(name);
    (new QVBoxLayout(this))->setContentsMargins({});
    hide();
}

void QuestionList::ask(const std::vector<Question>& questions)
{
    // The same questions keep their buttons, and so the keyboard focus.
    QStringList asked;
    for (const Question& question : questions)
        asked << question.text << question.answers;
    if (std::exchange(m_asked, asked) == asked) {
        for (size_t at = 0; at < questions.size(); ++at) {
            const auto buttons = m_content->layout()->itemAt(int(at))->widget()->findChildren<QRadioButton*>();
            if (QRadioButton* chosen = buttons.value(questions[at].chosen.value_or(-1)))
                chosen->setChecked(true);
        }
        return;
    }
    if (m_content) {
        m_content->hide();
        m_content->deleteLater();
    }
    m_content = new QWidget;
    auto* rows = new QVBoxLayout(m_content);
    rows->setContentsMargins({});
    rows->setSpacing(4);
    for (const Question& question : questions)
        rows->addWidget(questionFrame(question, m_orientation));
    layout()->addWidget(m_content);
    setVisible(!questions.empty());
}

} // namespace skein
