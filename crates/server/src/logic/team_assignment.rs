//! Assigning people to two teams, as a pure function: an exhaustive search for the assignment that costs least.

use systemflare_core::Team;
use systemflare_net::PlayerKey;

/// A choice of team is worth moving the chooser and one other person, and no more.
const UNMET_CHOICE_COST: u32 = 5;
const MOVE_COST: u32 = 2;

/// A human player, as the search sees them.
#[derive(Debug, Clone, Copy)]
pub(super) struct Member {
    /// `None` if they have no team yet.
    pub(super) team: Option<Team>,
    pub(super) chosen_team: Option<Team>,
    pub(super) key: Option<PlayerKey>,
    /// Whether they are the host, or one of those that the host invited.
    pub(super) is_in_hosts_party: bool,
    pub(super) has_core: bool,
}

impl Member {
    fn shares_a_screen_with(&self, other: &Self) -> bool {
        self.key.is_some() && self.key == other.key
    }

    fn shares_the_host_with(&self, other: &Self) -> bool {
        self.is_in_hosts_party && other.is_in_hosts_party
    }

    /// Their own choice, or else that of a screen mate whom they are with already or are about to join.
    fn side(&self, members: &[Self]) -> Option<Team> {
        let mates = members.iter().rev().filter(|other| self.shares_a_screen_with(other));
        let is_followed = |&choice: &Team| self.team.is_none_or(|team| team == choice);
        self.chosen_team.or_else(|| mates.filter_map(|mate| mate.chosen_team).find(is_followed))
    }
}

/// For each member, the friends to keep them with. Those who choose different teams are not kept together, and all in a
/// party who have not chosen go with one side, so that they cannot pull the two sides onto one team.
fn friend_sets(members: &[Member], are_friends: fn(&Member, &Member) -> bool) -> Vec<MemberSet> {
    let sides: Vec<Option<Team>> = members.iter().map(|member| member.side(members)).collect();
    let friends_of =
        |one: usize| (0..members.len()).rev().filter(move |&other| are_friends(&members[one], &members[other]));
    let leaning = |one: usize| {
        let undecided =
            || friends_of(one).filter(|&other| sides[other].is_none()).find_map(|other| members[other].team);
        sides[one].or_else(undecided).or_else(|| friends_of(one).find_map(|other| sides[other]))
    };
    let leanings: Vec<Option<Team>> = (0..members.len()).map(leaning).collect();
    let set = |one: usize| {
        friends_of(one).filter(|&other| leanings[other] == leanings[one]).map(|other| 1_u32 << other).sum()
    };
    (0..members.len()).map(set).collect()
}

/// How much a choice of team counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Occasion {
    /// In a warm-up, or for a new match.
    BeforeMatch,
    /// A team has too many people. A choice only says who minds least being moved.
    MidMatch,
}

/// A set of members, with a bit for each index.
type MemberSet = u32;

/// Lower is better, and each field counts for more than all those after it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    moves_the_core: bool,
    parted_screen_mates: u32,
    parted_guests: u32,
    upset: u32,
    unmet_choices: u32,
    /// People are spread over both teams, and not set against the bots.
    imbalance: u32,
    /// As a number, so that the earlier members are the ones to move.
    moved: MemberSet,
}

/// Each member's team, with at most `capacity` on either. That must be at least half of them, and they at most 16.
///
/// Where it makes no other difference, the earlier members are moved, and the last goes to Dawn.
pub(super) fn assign_teams(members: &[Member], capacity: usize, occasion: Occasion) -> Vec<Team> {
    let set = |has: &dyn Fn(&Member) -> bool| -> MemberSet {
        members.iter().enumerate().map(|(index, member)| MemberSet::from(has(member)) << index).sum()
    };
    let screen_mates = friend_sets(members, Member::shares_a_screen_with);
    let guests = friend_sets(members, Member::shares_the_host_with);
    let on = Team::BOTH.map(|team| set(&|member| member.team == Some(team)));
    let choosing = Team::BOTH.map(|team| set(&|member| member.chosen_team == Some(team)));
    let (carrier, count) = (set(&|member| member.has_core), members.len() as u32);

    let cost = |&dusk: &MemberSet| {
        let elsewhere = |[for_dawn, for_dusk]: [MemberSet; 2]| (for_dawn & dusk) | (for_dusk & !dusk);
        let (moved, unmet_choices) = (elsewhere(on), elsewhere(choosing).count_ones());
        let choices = if occasion == Occasion::BeforeMatch { UNMET_CHOICE_COST * unmet_choices } else { 0 };
        Cost {
            moves_the_core: moved & carrier != 0,
            parted_screen_mates: parted_pairs(&screen_mates, dusk),
            parted_guests: parted_pairs(&guests, dusk),
            upset: choices + MOVE_COST * moved.count_ones(),
            unmet_choices,
            imbalance: count.abs_diff(2 * dusk.count_ones()),
            moved,
        }
    };
    // At most 12,870 assignments fit: those of sixteen people into two eights.
    let fits = |dusk: &MemberSet| dusk.count_ones().max(count - dusk.count_ones()) as usize <= capacity;
    let dusk = (0..1 << count).filter(fits).min_by_key(cost).unwrap_or_default();
    (0..count).map(|index| if dusk >> index & 1 == 1 { Team::Dusk } else { Team::Dawn }).collect()
}

/// How many pairs of friends have one in `side` and one outside it. `friends` has a set for each member.
fn parted_pairs(friends: &[MemberSet], side: MemberSet) -> u32 {
    let (mut pairs, mut rest) = (0, side);
    while rest != 0 {
        pairs += (friends[rest.trailing_zeros() as usize] & !side).count_ones();
        rest &= rest - 1;
    }
    pairs
}
