#include "lesson/lesson_panel.h"

#include "common/background.h"
#include "common/confirm.h"
#include "common/wording.h"
#include "lesson/course.h"
#include "lesson/goal_view.h"
#include "lesson/markdown_view.h"
#include "session/selection.h"
#include "session/session.h"
#include "support/error.h"
#include "support/markdown.h"
#include "support/text.h"
#include "window/banner.h"

#include <algorithm>

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace warpsmith::ui {
namespace {

namespace fs = std::filesystem;

/// The lesson after the one with `key`, in the first of the courses that holds it.
std::optional<lesson::Entry> lessonAfter(const std::string& key, std::vector<fs::path> courses,
                                         const std::string& language) {
    courses.push_back(lesson::bundledCourse());
    for (const fs::path& course : courses) {
        try {
            const std::vector<lesson::Entry> entries = lesson::listCourse(course, language);
            if (auto found = std::ranges::find(entries, key, &lesson::Entry::key);
                found != entries.end()) {
                return ++found == entries.end() ? std::nullopt : std::optional(*found);
            }
        } catch (const Error&) {
            continue; // A folder that has gone since it was added.
        }
    }
    return std::nullopt;
}

} // namespace

LessonPanel::LessonPanel(Session& session, Selection& selection)
    : session_(session), selection_(selection),
      student_(session.options().stateFolder, session.background()) {
    QString why = tr("This study is not a lesson. The start page (Ctrl+W) lists the lessons.");
    try {
        if (lesson::carriesLesson(*session.task())) {
            lesson_ = lesson::readLesson(*session.task(), lessonLanguage());
            build();
            return;
        }
    } catch (const Error& error) {
        why = tr("The lesson in this study cannot be read: %1").arg(qs(error.what()));
    }
    QLabel* note = noteLabel();
    note->setObjectName("noLesson");
    note->setText(why);
    note->setAlignment(Qt::AlignTop);
    panelLayout(this)->addWidget(note);
}

void LessonPanel::build() {
    title_ = noteLabel(Tone::Plain);
    title_->setObjectName("lessonTitle");
    title_->setText(qs(lesson_.title));
    QFont font = title_->font();
    font.setBold(true);
    font.setPointSizeF(font.pointSizeF() * 1.25);
    title_->setFont(font);
    text_ = new MarkdownView("lessonText");
    text_->setAccessibleName(tr("The lesson's text"));
    goals_ = new GoalView(lesson_);
    status_ = new Banner("lessonStatus", false);
    notice_ = new Banner("lessonNotice");
    setFocusProxy(text_);
    addActions();

    auto* header = new QHBoxLayout;
    header->setContentsMargins(3, 0, 3, 0);
    header->addWidget(title_, 1);
    if (lesson_.modelTranslated) {
        QLabel* label = plainLabel(tr("model-translated"), Tone::Quiet);
        label->setObjectName("lessonTranslated");
        header->addWidget(label);
    }
    auto* buttons = new QHBoxLayout;
    for (QAction* action : {hint_, answer_, tryAnswer_}) {
        buttons->addWidget(actionButton(action));
    }
    buttons->addStretch();
    buttons->addWidget(actionButton(next_));
    QBoxLayout* layout = panelLayout(this);
    layout->addLayout(header);
    layout->addWidget(notice_);
    layout->addWidget(text_, 1);
    layout->addWidget(goals_);
    layout->addWidget(status_);
    layout->addLayout(buttons);

    connect(&selection_, &Selection::changed, this, &LessonPanel::refresh);
    connect(&session_, &Session::applied, this, &LessonPanel::noteResult);
    connect(&session_, &Session::stateChanged, this, &LessonPanel::chooseDevice);
    showText(false);
    refresh();
    recall();
}

void LessonPanel::addActions() {
    hint_ = makeAction(this, "lessonHint", {}, tr("Show the next hint"), "Ctrl+Shift+H");
    connect(hint_, &QAction::triggered, this, &LessonPanel::showHint);
    answer_ = makeAction(this, "lessonAnswer", tr("Answer"),
                         tr("Show the lesson's own answer, and why it works"));
    connect(answer_, &QAction::triggered, this, [this] {
        const Evaluation* result = selection_.evaluation();
        if (result && lesson::mark(lesson_, *session_.task(), *result).met) {
            showAnswer();
        } else {
            confirm(this, tr("Answer"), tr("Show the answer before you have met the goal?"),
                    QMessageBox::Yes, [this] { showAnswer(); });
        }
    });
    tryAnswer_ =
        makeAction(this, "tryAnswer", tr("Evaluate the answer"),
                   tr("Add the answer as a candidate, to compare its counters with yours"));
    connect(tryAnswer_, &QAction::triggered, this, [this] {
        selection_.setFollowing(true);
        session_.submit(lesson_.answer, selection_.candidate().id);
    });
    next_ = makeAction(this, "nextLesson", tr("Next lesson"), {});
    next_->setVisible(false);
    connect(next_, &QAction::triggered, this, [this] { emit chosen(nextFolder_); });
}

void LessonPanel::recall() {
    student_.read(
        this,
        [this](const lesson::Progress& progress) {
            if (const auto found = progress.lessons.find(lesson_.key());
                found != progress.lessons.end() && !found->second.met) {
                hints_ =
                    std::clamp(found->second.hints, hints_, static_cast<int>(lesson_.hints.size()));
                showText(false);
            }
            findNext(progress.courses);
        },
        [this](const QString& message) {
            complain(message);
            findNext({});
        });
}

void LessonPanel::findNext(const std::vector<std::string>& courses) {
    std::vector<fs::path> folders(courses.begin(), courses.end());
    if (!session_.origin().empty()) {
        folders.insert(folders.begin(), fs::path(session_.origin()) / "..");
    }
    session_.background().run(
        this,
        [this, folders, key = lesson_.key(),
         language = lessonLanguage()]() -> Background::Delivery {
            return [this, next = lessonAfter(key, folders, language)] {
                if (next) {
                    nextFolder_ = qs(next->folder.string());
                    next_->setToolTip(plainTip(qs(next->title)));
                    next_->setVisible(true);
                }
            };
        },
        [this](const QString& message) { notice_->tell(message, Tone::Warning); });
}

void LessonPanel::keep(const std::function<void(lesson::Standing&)>& change) {
    student_.change(
        this,
        [change, key = lesson_.key()](lesson::Progress& progress) {
            change(progress.lessons[key]);
        },
        [](const lesson::Progress&) {}, [this](const QString& message) { complain(message); });
}

void LessonPanel::complain(const QString& message) {
    notice_->tell(tr("Your progress is not being kept: %1").arg(message), Tone::Warning);
}

void LessonPanel::chooseDevice() {
    // Once, so that the student can still choose the GPU to see its times.
    if (!session_.machine() || !session_.idle() || deviceChosen_ ||
        !lesson::needsEmulator(lesson_, *session_.machine())) {
        return;
    }
    deviceChosen_ = true;
    notice_->tell(lesson_.emulatorOnly
                      ? tr("This lesson runs on the emulator, because a GPU cannot check its goal.")
                      : tr("This lesson runs on the emulator, because this GPU's counters cannot "
                           "be read."),
                  Tone::Good);
    WorkerOptions worker = session_.options().search.worker;
    worker.device = "emulator";
    worker.moreDevices.clear();
    session_.setWorker(worker, session_.options().search.timeoutSeconds);
}

void LessonPanel::noteResult(const Event& event) {
    const auto* evaluated = std::get_if<event::Evaluated>(&event.body);
    if (!evaluated) {
        return;
    }
    // What an agent or the lesson wrote is not the student's work.
    const Candidate& candidate = session_.study().candidates().at(evaluated->candidate);
    if (candidate.author == author::engineer && trim(candidate.source) != trim(lesson_.answer) &&
        lesson::mark(lesson_, *session_.task(), evaluated->evaluation).met) {
        keep([](lesson::Standing& standing) { standing.met = true; });
    }
}

void LessonPanel::showHint() {
    keep([shown = ++hints_](lesson::Standing& standing) {
        standing.hints = std::max(standing.hints, shown);
    });
    showText(true);
}

void LessonPanel::showAnswer() {
    answerShown_ = true;
    keep([](lesson::Standing& standing) { standing.sawAnswer |= !standing.met; });
    showText(true);
}

void LessonPanel::showText(bool turnToLast) {
    const auto total = static_cast<int>(lesson_.hints.size());
    const auto section = [](const QString& heading, std::string_view text) {
        return QStringLiteral("## %1\n\n%2").arg(heading, qs(text));
    };
    QStringList parts{qs(lesson_.text)};
    for (int index = 0; index < hints_; ++index) {
        parts << section(tr("Hint %1 of %2").arg(index + 1).arg(total), lesson_.hints[index]);
    }
    if (answerShown_) {
        parts << section(tr("Answer"),
                         lesson_.explanation + "\n\n" + fenced(lesson_.answer, "cuda"));
    }
    text_->setParts(parts);
    if (turnToLast) {
        text_->scrollTo(static_cast<int>(parts.size()) - 1);
    }
    hint_->setText(tr("Hint %1 of %2").arg(std::min(hints_ + 1, total)).arg(total));
    hint_->setVisible(hints_ < total && !answerShown_);
    answer_->setVisible(!lesson_.answer.empty() && !answerShown_);
    tryAnswer_->setVisible(answerShown_);
}

void LessonPanel::setEdited(bool edited) {
    if (goals_ && std::exchange(edited_, edited) != edited) {
        refresh();
    }
}

void LessonPanel::refresh() {
    const Evaluation* evaluation = selection_.evaluation();
    const Evaluation* result =
        evaluation && evaluation->complete && evaluation->verdict ? evaluation : nullptr;
    const lesson::Mark mark =
        result ? lesson::mark(lesson_, *session_.task(), *result) : lesson::Mark();
    goals_->setMark(mark, result);
    const auto [text, tone] = status(mark);
    status_->tell(text, tone);
}

std::pair<QString, Tone> LessonPanel::status(const lesson::Mark& mark) const {
    const Evaluation* evaluation = selection_.evaluation();
    if (edited_) {
        return {tr("Your edit is not measured yet. Evaluate it (F6)."), Tone::Quiet};
    }
    if (!evaluation) {
        return {tr("Press Evaluate (F6) to measure this kernel."), Tone::Quiet};
    }
    if (!evaluation->complete) {
        return {tr("Measuring…"), Tone::Quiet};
    }
    if (!evaluation->verdict) {
        return {tr("It compiles, but there is no device to run it on. Choose the emulator in the "
                   "settings."),
                Tone::Warning};
    }
    if (!evaluation->correct()) {
        return {tr("Not yet: it did not pass. The Verdict panel says why."), Tone::Warning};
    }
    if (mark.wrongDevice) {
        return {tr("A GPU cannot check this goal. Evaluate it on the emulator."), Tone::Warning};
    }
    if (mark.met) {
        return {evaluation->estimated ? tr("The goal is met, as counted by the emulator.")
                                      : tr("The goal is met, as measured on the GPU."),
                Tone::Good};
    }
    if (std::ranges::any_of(mark.goals, [](const auto& goal) { return !goal.measured; })) {
        return {tr("Not every counter that the goal needs was read. The Verdict panel says why."),
                Tone::Warning};
    }
    return {tr("Not yet. Change the source, and evaluate it again (F6)."), Tone::Warning};
}

} // namespace warpsmith::ui
